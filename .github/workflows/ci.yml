name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-24.04
    timeout-minutes: 25
    # Debian's Chromium is an ordinary package, where Ubuntu's is a snap. The NAT tests need root, and the right to make network namespaces.
    container:
      image: golang:1.26-bookworm
      options: --privileged --init --shm-size=1g
    steps:
      - uses: actions/checkout@v4
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - uses: mamba-org/setup-micromamba@v2
      - run: .ci/run
