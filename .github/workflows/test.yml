name: Test

on:
  pull_request:
  workflow_call:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      # The oldest Node that is supported. The script installs Node 24 itself, and tests on both.
      - uses: actions/setup-node@v5
        with:
          node-version: "20.20"
          package-manager-cache: false
      - uses: mamba-org/setup-micromamba@v2
      - run: .ci/run
        shell: bash -el {0}
