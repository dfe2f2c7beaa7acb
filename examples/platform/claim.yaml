apiVersion: platform.example.org/v1alpha1
kind: Environment
metadata:
  name: staging
  namespace: team-a
spec:
  region: eu-west-1
  writeConnectionSecretToRef:
    name: staging-database
