# What the cluster holds when the Operation runs.
apiVersion: v1
kind: Secret
metadata:
  name: orders-connection
  namespace: team-a
data:
  password: ZXhhbXBsZQ==
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: checkout
  namespace: team-a
  labels:
    example.org/uses-secret: orders-connection
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: storefront
  namespace: team-a
