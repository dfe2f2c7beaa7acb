apiVersion: platform.example.org/v1alpha1
kind: KubernetesCluster
metadata:
  name: shop
  namespace: team-a
spec:
  region: eu-west-1
  zones: [eu-west-1a, eu-west-1b]
  cidrBlock: 10.1.0.0/16
  version: "1.33"
  nodes:
    count: 3
    instanceType: m6i.large
  addons: [coredns, metrics-server]
