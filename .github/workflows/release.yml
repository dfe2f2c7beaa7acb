name: Release

on:
  push:
    branches: [main]

concurrency: release

permissions:
  contents: read

jobs:
  test:
    uses: ./.github/workflows/test.yml

  # With changesets waiting, this opens the pull request that versions them. Once that is merged, it publishes.
  packages:
    needs: test
    runs-on: ubuntu-24.04
    permissions:
      contents: write
      pull-requests: write
    outputs:
      published: ${{ steps.changesets.outputs.published }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: "24"
          package-manager-cache: false
      - run: npm run build
      - id: changesets
        uses: changesets/action@v1
        with:
          version: npm run release:version
          publish: npm run release:publish
          commit: Version the packages
          title: Version the packages
        env:
          GITHUB_TOKEN: ${{ secrets.GITHUB_TOKEN }}
          NPM_TOKEN: ${{ secrets.NPM_TOKEN }}

  # A job of its own, so that it can be run again without publishing to npm again.
  images:
    needs: packages
    if: needs.packages.outputs.published == 'true'
    runs-on: ubuntu-24.04
    env:
      IMAGE_PREFIX: ${{ vars.IMAGE_PREFIX }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: "24"
          package-manager-cache: false
      - uses: ./.github/actions/crane
      - name: Log in to the registry
        run: |
          : "${IMAGE_PREFIX:?Set the repository variable IMAGE_PREFIX}"
          printf %s "$PASSWORD" | crane auth login "${IMAGE_PREFIX%%/*}" --username "$USERNAME" --password-stdin
        env:
          USERNAME: ${{ secrets.REGISTRY_USERNAME }}
          PASSWORD: ${{ secrets.REGISTRY_PASSWORD }}
      - run: npm run images -- --push "$IMAGE_PREFIX"
