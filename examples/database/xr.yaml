apiVersion: platform.example.org/v1alpha1
kind: Database
metadata:
  name: orders
  namespace: team-a
spec:
  network: shop
  storageGB: 20
