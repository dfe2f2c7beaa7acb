packages:
  - packages/*
  - functions/*
  - e2e

allowBuilds:
  "@bufbuild/buf": true
  esbuild: true
  protobufjs: false
