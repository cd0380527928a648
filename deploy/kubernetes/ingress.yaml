# The webhook port, which is the only one that the internet reaches. Its pods get no token and no DATABASE_URL.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: billhook-ingress
  labels: { app.kubernetes.io/component: ingress }
spec:
  replicas: 2
  strategy:
    type: RollingUpdate
    rollingUpdate: { maxSurge: 1, maxUnavailable: 0 }
  selector:
    matchLabels: { app.kubernetes.io/component: ingress }
  template:
    metadata:
      labels: { app.kubernetes.io/component: ingress }
    spec:
      containers:
        - name: billhook
          args: [serve, --role, ingress]
          securityContext: { readOnlyRootFilesystem: true }
          ports:
            - { name: http, containerPort: 3000 }
            - { name: metrics, containerPort: 3002 }
          resources:
            requests: { cpu: 250m, memory: 256Mi }
          env:
            - { name: BILLHOOK_ENCRYPTION_KEY_FILE, value: /secrets/BILLHOOK_ENCRYPTION_KEY }
            - { name: RECURLY_WEBHOOK_SECRET_FILE, value: /secrets/RECURLY_WEBHOOK_SECRET }
      volumes:
        - name: secrets
          secret:
            items:
              - { key: BILLHOOK_ENCRYPTION_KEY, path: BILLHOOK_ENCRYPTION_KEY }
              - { key: RECURLY_WEBHOOK_SECRET, path: RECURLY_WEBHOOK_SECRET }
---
apiVersion: v1
kind: Service
metadata:
  name: billhook-ingress
  labels: { app.kubernetes.io/component: ingress }
spec:
  selector: { app.kubernetes.io/component: ingress }
  ports:
    - { name: http, port: 3000, targetPort: http }
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: billhook
  labels: { app.kubernetes.io/component: ingress }
spec:
  tls:
    - { hosts: [billhook.example.com], secretName: billhook-tls }
  rules:
    - host: billhook.example.com
      http:
        paths:
          - path: /webhooks
            pathType: Prefix
            backend:
              service: { name: billhook-ingress, port: { name: http } }
