// Command bundle builds the browser code into the dist folders that the binary embeds.
//
// In each source folder, every file in entries/ becomes the file of the same name in dist/. A name that ends in
// .classic.js becomes a classic script, so that it can run before the page's own code. The other scripts are ES
// modules that share chunks. A .txt file lists icons.
package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/evanw/esbuild/pkg/api"
)

func main() {
	if len(os.Args) != 2 {
		fmt.Fprintln(os.Stderr, "usage: bundle REPOSITORY")
		os.Exit(2)
	}
	for folder, plugins := range map[string][]api.Plugin{"capture-js": nil, "static": {oneCore("./entries/main.js")}} {
		if err := bundle(filepath.Join(os.Args[1], folder), plugins); err != nil {
			fmt.Fprintln(os.Stderr, folder+":", err)
			os.Exit(1)
		}
	}
}

func bundle(folder string, plugins []api.Plugin) error {
	folder, err := filepath.Abs(folder)
	if err != nil {
		return err
	}
	files, err := filepath.Glob(filepath.Join(folder, "entries", "*"))
	if err != nil {
		return err
	}
	dist := filepath.Join(folder, "dist")
	if err := errors.Join(os.RemoveAll(dist), os.Mkdir(dist, 0o755)); err != nil {
		return err
	}
	entries := map[api.Format][]api.EntryPoint{}
	for _, file := range files {
		if filepath.Ext(file) == ".txt" {
			if err := sprite(file, dist); err != nil {
				return err
			}
			continue
		}
		name, classic := strings.CutSuffix(strings.TrimSuffix(filepath.Base(file), filepath.Ext(file)), ".classic")
		format := api.FormatESModule
		if classic {
			format = api.FormatIIFE
		}
		entries[format] = append(entries[format], api.EntryPoint{InputPath: file, OutputPath: name})
	}
	for format, points := range entries {
		result := api.Build(api.BuildOptions{
			AbsWorkingDir:       folder,
			EntryPointsAdvanced: points,
			Plugins:             plugins,
			Outdir:              dist,
			Bundle:              true,
			Write:               true,
			Format:              format,
			Splitting:           format == api.FormatESModule,
			ChunkNames:          "[name]-[hash]",
			Target:              api.ES2022,
			MinifyWhitespace:    true,
			MinifyIdentifiers:   true,
			MinifySyntax:        true,
			// Chunk hashes depend on paths, which must not depend on where node_modules is linked to.
			PreserveSymlinks: true,
			LogLevel:         api.LogLevelWarning,
		})
		if len(result.Errors) > 0 {
			return errors.New("the bundle did not build")
		}
	}
	return nil
}
