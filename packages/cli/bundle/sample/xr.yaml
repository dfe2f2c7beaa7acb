apiVersion: example.org/v1
kind: App
metadata:
  name: sample
  namespace: default
spec:
  tags: { team: "platform" }
  sizes: [1, 2]
