package main

import (
	"fmt"
	"path/filepath"

	"github.com/evanw/esbuild/pkg/api"
)

// oneCore keeps all that a page needs at once in a single chunk. esbuild makes a chunk for each set of entries that
// share code, which would be a dozen requests. So whatever is loaded on demand is made to import the whole page too.
func oneCore(page string) api.Plugin {
	const onDemand = "on-demand"
	return api.Plugin{Name: "one-core", Setup: func(build api.PluginBuild) {
		build.OnResolve(api.OnResolveOptions{Filter: `^\.`}, func(args api.OnResolveArgs) (api.OnResolveResult, error) {
			if args.Kind != api.ResolveJSDynamicImport {
				return api.OnResolveResult{}, nil
			}
			path, err := filepath.Rel(build.InitialOptions.AbsWorkingDir, filepath.Join(args.ResolveDir, args.Path))
			return api.OnResolveResult{Path: filepath.ToSlash(path), Namespace: onDemand}, err
		})
		build.OnLoad(api.OnLoadOptions{Filter: ".", Namespace: onDemand}, func(args api.OnLoadArgs) (api.OnLoadResult, error) {
			contents := fmt.Sprintf("import %q; export * from %q;", page, "./"+args.Path)
			return api.OnLoadResult{Contents: &contents, ResolveDir: build.InitialOptions.AbsWorkingDir}, nil
		})
	}}
}
