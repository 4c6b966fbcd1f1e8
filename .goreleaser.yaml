# `goreleaser release --clean` builds the archives of a tagged commit into dist/. See docs/install.md.
version: 2
project_name: counterfoil

# Gathers the licences of all that is linked in. A Linux build has every module that a macOS build has.
# segmentio/asm is under MIT-0, which asks for no notice, and which go-licenses does not know.
before:
  hooks:
    - >-
      go run -exec "env GOOS=linux CGO_ENABLED=0" github.com/google/go-licenses/v2@v2.0.1 save ./cmd/counterfoil --force --save_path .licenses
      --ignore github.com/counterfoil-app/counterfoil --ignore github.com/segmentio/asm
    - sh -c 'mkdir .licenses/go && cp "$(go env GOROOT)/LICENSE" .licenses/go/'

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
      - { src: .licenses, dst: licenses }
      - { src: static/files/htmx/LICENSE*, dst: licenses/htmx, strip_parent: true }
      - { src: static/files/inter/LICENSE*, dst: licenses/inter, strip_parent: true }

checksum:
  name_template: checksums.txt

# Nothing is uploaded.
release:
  disable: true
changelog:
  disable: true
