# A base to build on. It has never been applied to a cluster. See docs/guides/kubernetes.md.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization

resources:
  - migrate.yaml
  - worker.yaml
  - api.yaml
  - ingress.yaml

labels:
  - pairs: { app.kubernetes.io/name: billhook }
    includeSelectors: true

configMapGenerator:
  - name: billhook
    literals:
      - TEMPORAL_ADDRESS=temporal-frontend.temporal:7233
      # The kubelet, Prometheus and your application reach a pod by its own address.
      - BILLHOOK_API_HOST=0.0.0.0
      - BILLHOOK_METRICS_PORT=3002

patches:
  - path: every-pod.yaml
    target: { kind: Deployment|Job }
  - path: every-role.yaml
    target: { kind: Deployment }
