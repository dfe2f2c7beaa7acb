apiVersion: platform.example.org/v1alpha1
kind: Release
metadata:
  name: storefront
  namespace: team-a
spec:
  version: v2.4.0-beta.1
  settings:
    LOG_LEVEL: info
