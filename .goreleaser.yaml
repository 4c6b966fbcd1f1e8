# `goreleaser release --clean` builds the archives of a tagged commit into dist/. See docs/install.md.
version: 2
project_name: counterfoil

builds:
  - main: ./cmd/counterfoil
    targets: [linux_amd64, linux_arm64, darwin_amd64, darwin_arm64]
    env: [CGO_ENABLED=0]
    flags: [-trimpath, -buildvcs=true]
    ldflags: [-s -w] # Go stamps the version itself, from the tag.
    mod_timestamp: "{{ .CommitTimestamp }}"

archives:
  - wrap_in_directory: true
    files:
      - LICENSE
      - NOTICE
      - README.md
      - docs/*.md
      - docs/*.png
      - docs/deploy/README.md
      - docs/deploy/counterfoil.service
      - { src: static/files/inter/LICENSE*, dst: licenses/inter, strip_parent: true }

checksum:
  name_template: checksums.txt

# Nothing is uploaded.
release:
  disable: true
changelog:
  disable: true
