apiVersion: batch/v1
kind: Job
metadata:
  name: billhook-migrate
  labels: { app.kubernetes.io/component: migrate }
spec:
  # A Job cannot be changed, so a finished one is removed to make way for the next.
  ttlSecondsAfterFinished: 600
  template:
    metadata:
      labels: { app.kubernetes.io/component: migrate }
    spec:
      restartPolicy: Never
      containers:
        - name: billhook
          args: [migrate]
          securityContext: { readOnlyRootFilesystem: true }
          env:
            - { name: DATABASE_URL_FILE, value: /secrets/DATABASE_URL }
      volumes:
        - name: secrets
          secret:
            items:
              - { key: DATABASE_URL, path: DATABASE_URL }
