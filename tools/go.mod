module github.com/proofpin/proofpin/tools

go 1.27.0

require github.com/evanw/esbuild v0.28.2

require golang.org/x/sys v0.51.0 // indirect
