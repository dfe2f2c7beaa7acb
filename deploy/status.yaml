# Replace the registry and the tag with those you pushed to.
apiVersion: pkg.crossplane.io/v1
kind: Function
metadata:
  name: crossweave-status
spec:
  package: registry.example.com/crossweave-status:v0.0.0
  runtimeConfigRef:
    name: crossweave-status
---
apiVersion: pkg.crossplane.io/v1beta1
kind: DeploymentRuntimeConfig
metadata:
  name: crossweave-status
spec:
  deploymentTemplate:
    spec:
      replicas: 2
      selector: {} # Crossplane fills it in.
      template:
        spec:
          automountServiceAccountToken: false
          containers:
            - name: package-runtime
              resources:
                requests: { cpu: 100m, memory: 128Mi }
                limits: { memory: 1Gi }
              # The kubelet's gRPC probe has no client certificate, so these use the metrics port.
              readinessProbe:
                httpGet: { path: /healthz, port: metrics }
                periodSeconds: 5
                timeoutSeconds: 5
              livenessProbe:
                httpGet: { path: /healthz, port: metrics }
                timeoutSeconds: 5
                failureThreshold: 6
              # Setting any of this replaces all of Crossplane's default.
              securityContext:
                runAsNonRoot: true
                runAsUser: 2000
                runAsGroup: 2000
                readOnlyRootFilesystem: true
                allowPrivilegeEscalation: false
                capabilities: { drop: [ALL] }
                seccompProfile: { type: RuntimeDefault }
