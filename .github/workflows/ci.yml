name: ci
on: [push, pull_request]
permissions:
  contents: read
jobs:
  ci:
    runs-on: ubuntu-latest
    timeout-minutes: 40
    container:
      image: debian:12
      # The sanitizers need setarch, which the default profile forbids.
      options: --security-opt seccomp=unconfined
    steps:
      - run: apt-get update && apt-get install -y git ca-certificates curl bzip2
      - uses: mamba-org/setup-micromamba@v3
      - uses: actions/checkout@v7
      - run: git config --global --add safe.directory '*'
      - run: .ci/run
