version: "3"

run: once

vars:
  BIN: "{{.ROOT_DIR}}/.cache/bin"
  TEMPL: github.com/a-h/templ/cmd/templ@v0.3.1118
  SQLC: github.com/sqlc-dev/sqlc/cmd/sqlc@v1.31.1
  GOLANGCI: github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v2.16.0
  GENERATED: "'*_templ.go' store/db capture-js/dist static/dist"

tasks:
  test:
    desc: Install what the tests need, then run every check and test
    cmds:
      - task: fresh
      - task: lint
      - go test -timeout 30m ./...

  build:
    desc: Build ./proofpin
    cmds:
      - task: generate
      - CGO_ENABLED=0 go build -o proofpin ./cmd/proofpin

  bench:
    desc: Measure Proofpin beside its peers (task bench -- Raster runs one benchmark)
    cmds:
      - go test ./e2e/bench -v -run '^$' -bench '{{.CLI_ARGS | default "."}}' -benchtime 1x -timeout 90m

  screenshot:
    desc: Take the picture in the README
    cmds:
      - go test ./e2e -count 1 -run TestTheRoundInTheReadme -screenshot {{.ROOT_DIR}}/docs/screenshot.png

  torture:
    desc: Try the binary under kills, a full disk, floods and hostile input, and then under the race detector
    cmds:
      - go test ./e2e/torture -count 1 -v -timeout 15m -full
      - go test -race -count 1 -timeout 20m ./agents/... ./app/... ./handlers/... ./preview/... ./review/... ./store/... ./views/... ./e2e/torture

  release:
    desc: Build archives for every platform into dist/ (task release -- linux/amd64 builds one)
    deps: [npm]
    cmds:
      - go run -C tools ./release .. {{.CLI_ARGS}}

  lint:
    desc: Run golangci-lint, Biome and tsc
    deps: [tools, npm]
    cmds:
      - "{{.BIN}}/golangci-lint run"
      - cd tools && {{.BIN}}/golangci-lint run
      - npx biome ci
      - npx tsc

  generate:
    desc: Regenerate templates, queries and bundles
    deps: [tools, npm]
    cmds:
      - "{{.BIN}}/templ generate -path views -log-level error"
      - "{{.BIN}}/sqlc generate -f store/sqlc.yaml"
      - go run -C tools ./bundle ..

  fresh:
    desc: Fail when generated files are out of date
    cmds:
      - task: generate
      - |
        stale=$(git ls-files --modified --deleted --others --exclude-standard -- {{.GENERATED}})
        test -z "$stale" || { echo "Generated files changed. Add them to the commit:"; echo "$stale"; exit 1; }

  tools:
    internal: true
    status:
      - test "$(cat {{.BIN}}/versions)" = "{{.TEMPL}} {{.SQLC}} {{.GOLANGCI}}"
    cmds:
      - for: { var: TOOLS }
        cmd: CGO_ENABLED=0 GOBIN={{.BIN}} go install {{.ITEM}}
      - echo "{{.TOOLS}}" > {{.BIN}}/versions
    vars:
      TOOLS: "{{.TEMPL}} {{.SQLC}} {{.GOLANGCI}}"

  npm:
    internal: true
    preconditions:
      - sh: command -v npm
        msg: The tests need Node.js 26 or newer, with npm, on PATH.
    status:
      - test "$(cat node_modules/.installed)" = "$(git hash-object package-lock.json)"
    cmds:
      - npm ci
      - git hash-object package-lock.json > node_modules/.installed
