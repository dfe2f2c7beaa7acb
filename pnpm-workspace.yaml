packages:
  - packages/*
  - functions/*
  - e2e
  - examples/own-function

allowBuilds:
  "@bufbuild/buf": true
  esbuild: true
  protobufjs: false
