version: "2"

run:
  allow-parallel-runners: true

linters:
  default: standard
  enable: [bodyclose, depguard, errorlint, gocritic, misspell, modernize, nilerr, revive, unconvert, unparam, usestdlibvars]
  settings:
    misspell:
      mode: restricted
    depguard:
      # Imports run only downwards. Each rule lists the Proofpin packages that a layer may use.
      rules:
        review:
          files: ["**/review/**", "!$test"]
          list-mode: lax
          allow: [github.com/proofpin/proofpin/review]
          deny: &layers
            - pkg: github.com/proofpin/proofpin
              desc: imports run only downwards, see docs/architecture.md
        store:
          files: ["**/store/**", "!$test"]
          list-mode: lax
          allow: [github.com/proofpin/proofpin/review, github.com/proofpin/proofpin/store]
          deny: *layers
        app:
          files: ["${base-path}/app/**", "!$test"]
          list-mode: lax
          allow: [github.com/proofpin/proofpin/review, github.com/proofpin/proofpin/store$]
          deny: *layers
        preview:
          files: ["**/preview/**", "!$test"]
          list-mode: lax
          allow:
            - github.com/proofpin/proofpin/review
            - github.com/proofpin/proofpin/capture-js
            - github.com/proofpin/proofpin/preview
          deny: *layers
        agents:
          files: ["**/agents/**", "!$test"]
          list-mode: lax
          allow: [github.com/proofpin/proofpin/review, github.com/proofpin/proofpin/app]
          deny: *layers
        views:
          files: ["**/views/**", "!$test"]
          list-mode: lax
          allow: [github.com/proofpin/proofpin/review, github.com/proofpin/proofpin/static]
          deny: *layers
        handlers:
          files: ["**/handlers/**", "!$test"]
          list-mode: lax
          allow:
            - github.com/proofpin/proofpin/review
            - github.com/proofpin/proofpin/app
            - github.com/proofpin/proofpin/views
            - github.com/proofpin/proofpin/static
          deny: *layers
  exclusions:
    presets: [comments, std-error-handling]
    paths: [node_modules]

formatters:
  enable: [gofmt, goimports]
