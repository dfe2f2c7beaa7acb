name: Install crane
description: Puts crane on PATH, for building images and for their tests.

runs:
  using: composite
  steps:
    - shell: bash
      run: |
        go install github.com/google/go-containerregistry/cmd/crane@v0.21.6
        echo "$(go env GOPATH)/bin" >> "$GITHUB_PATH"
