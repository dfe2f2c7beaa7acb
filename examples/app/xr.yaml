apiVersion: platform.example.org/v1alpha1
kind: App
metadata:
  name: storefront
  namespace: team-a
spec:
  image: nginx:1.29
  port: 80
  settings:
    LOG_LEVEL: info
