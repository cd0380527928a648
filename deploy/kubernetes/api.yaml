# The API and the console. Only the cluster can reach this Service.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: billhook-api
  labels: { app.kubernetes.io/component: api }
spec:
  replicas: 2
  strategy:
    type: RollingUpdate
    rollingUpdate: { maxSurge: 1, maxUnavailable: 0 }
  selector:
    matchLabels: { app.kubernetes.io/component: api }
  template:
    metadata:
      labels: { app.kubernetes.io/component: api }
    spec:
      containers:
        - name: billhook
          args: [serve, --role, api]
          securityContext: { readOnlyRootFilesystem: true }
          ports:
            - { name: http, containerPort: 3001 }
          resources:
            requests: { cpu: 250m, memory: 256Mi }
          env:
            - { name: BILLHOOK_ENCRYPTION_KEY_FILE, value: /secrets/BILLHOOK_ENCRYPTION_KEY }
            - { name: DATABASE_URL_FILE, value: /secrets/DATABASE_URL }
            - { name: BILLHOOK_API_TOKEN_FILE, value: /secrets/BILLHOOK_API_TOKEN }
            - { name: BILLHOOK_SUPPORT_TOKEN_FILE, value: /secrets/BILLHOOK_SUPPORT_TOKEN }
            - { name: BILLHOOK_APP_TOKEN_FILE, value: /secrets/BILLHOOK_APP_TOKEN }
      volumes:
        - name: secrets
          secret:
            items:
              - { key: BILLHOOK_ENCRYPTION_KEY, path: BILLHOOK_ENCRYPTION_KEY }
              - { key: DATABASE_URL, path: DATABASE_URL }
              - { key: BILLHOOK_API_TOKEN, path: BILLHOOK_API_TOKEN }
              - { key: BILLHOOK_SUPPORT_TOKEN, path: BILLHOOK_SUPPORT_TOKEN }
              - { key: BILLHOOK_APP_TOKEN, path: BILLHOOK_APP_TOKEN }
---
apiVersion: v1
kind: Service
metadata:
  name: billhook-api
  labels: { app.kubernetes.io/component: api }
spec:
  selector: { app.kubernetes.io/component: api }
  ports:
    - { name: http, port: 3001, targetPort: http }
