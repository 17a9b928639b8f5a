# Builds the installers for Linux, macOS and Windows, installs and tries each, and for a tag
# attaches them to a draft release.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  package:
    strategy:
      fail-fast: false
      matrix:
        include:
          # A package needs the glibc that it was built on, so an older Debian serves more systems.
          - { system: linux, runner: ubuntu-latest, container: "rust:1.95-bookworm" }
          - { system: macos, runner: macos-latest }
          - { system: windows, runner: windows-latest }
    runs-on: ${{ matrix.runner }}
    container: ${{ matrix.container }}
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false

      - if: matrix.system != 'linux'
        uses: actions/setup-python@v6
        with:
          python-version: "3.12"

      - name: Install Rust
        run: |
          rustup toolchain install 1.95.0 --profile minimal --component clippy
          rustup default 1.95.0

      - name: Check the licences, and lint the packaging programs
        run: |
          cargo xtask licences
          cargo clippy --locked --manifest-path packaging/Cargo.toml --target-dir target/packaging -- -D warnings

      - run: cargo xtask package

      - name: Install the .deb
        if: matrix.system == 'linux'
        run: |
          apt-get update
          apt-get install -y ./target/installers/*.deb
          echo "DATELINE=/usr/bin/dateline" >> "$GITHUB_ENV"

      - name: Install the .dmg
        if: matrix.system == 'macos'
        run: |
          hdiutil attach -nobrowse -mountpoint "$RUNNER_TEMP/image" target/installers/*.dmg
          cp -R "$RUNNER_TEMP/image/Dateline.app" /Applications/
          codesign --verify --deep /Applications/Dateline.app
          echo "DATELINE=/Applications/Dateline.app/Contents/MacOS/dateline" >> "$GITHUB_ENV"

      - name: Run the Windows installer
        if: matrix.system == 'windows'
        shell: pwsh
        run: |
          Start-Process -Wait -FilePath (Get-Item target/installers/*.exe).FullName -ArgumentList /S
          "DATELINE=$env:LOCALAPPDATA\Dateline\dateline.exe" >> $env:GITHUB_ENV

      - name: Import, pre-annotate, train, tag and export with what was installed
        run: |
          packaging/try-installed.sh "$DATELINE" "$PWD/resources/sample/gazette.jsonl" \
            "$PWD/crates/neural/tests/fixtures/tiny-roberta"

      - uses: actions/upload-artifact@v5
        with:
          name: ${{ matrix.system }}
          path: target/installers/*
          compression-level: 0
          if-no-files-found: error

  release:
    if: github.ref_type == 'tag'
    needs: package
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v6
        with:
          merge-multiple: true

      - name: Make a draft release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sums=$(sha256sum -- *)
          echo "$sums" > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --draft --verify-tag --title "Dateline $GITHUB_REF_NAME" --notes "" -- *
