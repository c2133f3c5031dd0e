# Tests every pull request, and publishes main with the model. See docs/publishing.md.
name: Pages

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

# Runs of main wait their turn, so that no deployment is cut short.
concurrency:
  group: pages-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

jobs:
  build:
    # Its image comes with Chromium, the only browser that `npm test` needs.
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    permissions:
      contents: read
      pages: read
    steps:
      # First, so that a repository with Pages switched off is told at once.
      - id: pages
        if: github.ref == 'refs/heads/main'
        uses: actions/configure-pages@v6

      - uses: actions/checkout@v6
        with:
          persist-credentials: false

      - uses: actions/setup-node@v6
        with:
          node-version: 20
          cache: npm

      # The build installs the toolchain with it.
      - uses: mamba-org/setup-micromamba@v3
        with:
          init-shell: none

      - name: Cache the toolchain
        uses: actions/cache@v5
        with:
          path: |
            ~/.cache/matrix-memory/toolchain
            ~/.cache/matrix-memory/binaryen
          key: toolchain-${{ runner.arch }}-${{ hashFiles('scripts/toolchain.ts') }}

      - name: Cache the model
        uses: actions/cache@v5
        with:
          path: ~/.cache/matrix-memory/models
          key: model-${{ hashFiles('web/engine/model/sources/pins.json') }}

      - name: Cache compiled objects and posters
        uses: actions/cache@v5
        with:
          path: |
            ~/.cache/matrix-memory/ccache
            ~/.cache/matrix-memory/measured
          key: build-${{ github.sha }}
          restore-keys: build-

      - run: npm run build

      - run: npm test

      - name: Assemble the site
        if: github.ref == 'refs/heads/main'
        env:
          SITE_URL: ${{ steps.pages.outputs.base_url }}
        run: node dist/lib/cli.js copy build/pages --model --url "$SITE_URL"

      - if: github.ref == 'refs/heads/main'
        uses: actions/upload-pages-artifact@v4
        with:
          path: build/pages

  deploy:
    if: github.ref == 'refs/heads/main'
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5
