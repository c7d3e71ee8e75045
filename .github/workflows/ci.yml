name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
        node: ["20.19", "24"]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    defaults:
      run:
        shell: bash
    steps:
      - name: Keep line endings as they are committed
        run: git config --global core.autocrlf false
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: ${{ matrix.node }}
          cache: npm

      # Ubuntu has no firefox-esr package.
      - if: runner.os == 'Linux'
        run: .ci/run --no-firefox
        env:
          LERIM_CHROMIUM: /usr/bin/google-chrome

      - if: runner.os != 'Linux'
        run: npm ci
      - if: runner.os == 'macOS'
        run: npm test
      # Many of the other tests need a POSIX shell.
      - if: runner.os == 'Windows'
        run: |
          npm run test:unit
          lerim="$PWD/dist/cli/lerim.cjs"
          cd "$(mktemp -d)"
          git init -q
          node "$lerim" remember "The API port is 8080."
          node "$lerim" search port | grep 8080
          node "$lerim" check
