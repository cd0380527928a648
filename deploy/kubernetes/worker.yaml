apiVersion: apps/v1
kind: Deployment
metadata:
  name: billhook-worker
  labels: { app.kubernetes.io/component: worker }
spec:
  replicas: 2
  # Workers of two releases must not run at once. Notifications wait in Temporal meanwhile.
  strategy:
    type: Recreate
  selector:
    matchLabels: { app.kubernetes.io/component: worker }
  template:
    metadata:
      labels: { app.kubernetes.io/component: worker }
    spec:
      containers:
        - name: billhook
          args: [serve, --role, worker]
          # Temporal's SDK bundles the workflows with SWC, which unpacks its native library into ~/.cache or /tmp.
          # SWC refuses an emptyDir, because every user may write there. The user node still cannot change /app.
          securityContext: { readOnlyRootFilesystem: false }
          ports:
            - { name: http, containerPort: 3002 }
          resources:
            requests: { cpu: 500m, memory: 1Gi }
          env:
            - { name: BILLHOOK_ENCRYPTION_KEY_FILE, value: /secrets/BILLHOOK_ENCRYPTION_KEY }
            - { name: DATABASE_URL_FILE, value: /secrets/DATABASE_URL }
            - { name: RECURLY_API_KEY_FILE, value: /secrets/RECURLY_API_KEY }
      volumes:
        - name: secrets
          secret:
            items:
              - { key: BILLHOOK_ENCRYPTION_KEY, path: BILLHOOK_ENCRYPTION_KEY }
              - { key: DATABASE_URL, path: DATABASE_URL }
              - { key: RECURLY_API_KEY, path: RECURLY_API_KEY }
