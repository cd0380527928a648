# The probes, which are the same for the three roles. Each role gives the name "http" to its own port.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: any
spec:
  template:
    spec:
      # BILLHOOK_SHUTDOWN_DELAY, and then up to 30 s to finish the work.
      terminationGracePeriodSeconds: 40
      containers:
        - name: billhook
          # The port opens once the store is migrated, so a start may wait for a long migration.
          startupProbe:
            httpGet: { path: /healthz, port: http }
            periodSeconds: 2
            timeoutSeconds: 2
            failureThreshold: 300
          livenessProbe:
            httpGet: { path: /healthz, port: http }
            periodSeconds: 10
            timeoutSeconds: 5
            failureThreshold: 6
          # /readyz waits up to 2 s for the store or for Temporal.
          readinessProbe:
            httpGet: { path: /readyz, port: http }
            periodSeconds: 5
            timeoutSeconds: 4
            failureThreshold: 3
