name: release
on:
  push:
    tags: ["v*"]
permissions:
  contents: read
jobs:
  package:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    container: debian:12
    steps:
      - run: apt-get update && apt-get install -y git ca-certificates
      - uses: actions/checkout@v7
      - run: git config --global --add safe.directory '*'
      - run: scripts/package.sh
      - run: scripts/windows.sh
      - uses: actions/upload-artifact@v7
        with:
          name: packages
          path: |
            build/package/*.tar.gz
            build/package/*.deb
            build/package/*.zip
  # Someone looks at the draft and publishes it.
  draft:
    needs: package
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with: {name: packages}
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --draft --verify-tag --notes "" ./*.tar.gz ./*.deb ./*.zip
        env:
          GH_TOKEN: ${{ github.token }}
