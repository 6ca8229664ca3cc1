name: Release
on:
  push:
    tags: ["v*"]
permissions:
  contents: read
defaults:
  run:
    shell: bash
jobs:
  # The action finds its release by the version in Cargo.toml, so the tag must be that version.
  version:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - run: grep -Fx "version = \"${GITHUB_REF_NAME#v}\"" Cargo.toml

  test:
    needs: version
    uses: ./.github/workflows/test.yml

  publish:
    needs: test
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          pattern: release-*
          path: systems
      - name: Gather the files of all systems
        run: |
          mkdir dist
          cp systems/*/boardwright-* dist
          sort -k 2 systems/*/SHA256SUMS >dist/SHA256SUMS
          cd dist
          sha256sum --check SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" dist/* --verify-tag --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
