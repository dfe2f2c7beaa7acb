# Replace the registry and the tag with those you pushed to.
apiVersion: pkg.crossplane.io/v1
kind: Function
metadata:
  name: crossweave-script
spec:
  package: registry.example.com/crossweave-script:v0.0.0
  runtimeConfigRef:
    name: crossweave-script
---
apiVersion: pkg.crossplane.io/v1beta1
kind: DeploymentRuntimeConfig
metadata:
  name: crossweave-script
spec:
  # A fixed name, which the roles in module-watch/ are bound to.
  serviceAccountTemplate:
    metadata:
      name: crossweave-script
  deploymentTemplate:
    spec:
      replicas: 2
      selector: {} # Crossplane fills it in.
      template:
        spec:
          # A call may wait 60 s for a worker, then run for 10.
          terminationGracePeriodSeconds: 90
          containers:
            - name: package-runtime
              # The function fits its workers, queue and server into the limits, and logs the sizes that it chose.
              resources:
                requests: { cpu: 250m, memory: 256Mi }
                limits: { memory: 2560Mi }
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
