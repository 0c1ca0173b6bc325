// Package static embeds the styles and scripts of Proofpin's own pages.
package static

import (
	"embed"
	"fmt"
	"hash/crc32"
	"io/fs"
	"regexp"
	"sync"
)

//go:embed dist
var dist embed.FS

// Files holds what `task generate` bundles from entries/.
var Files, _ = fs.Sub(dist, "dist")

// Icons is an SVG that a page includes, with a group for each icon.
//
//go:embed dist/icons.svg
var Icons string

// Preloads lists the chunks that main.js needs at once, so that a browser can fetch them beside it and not after it.
var Preloads = sync.OnceValue(func() (names []string) {
	main, _ := fs.ReadFile(Files, "main.js")
	for _, match := range regexp.MustCompile(`(?:from|import)"\./([\w-]+\.js)"`).FindAllSubmatch(main, -1) {
		names = append(names, string(match[1]))
	}
	return names
})

// Version changes whenever a file does, so that browsers can keep the files for ever.
var Version = sync.OnceValue(func() string {
	sum := crc32.NewIEEE()
	entries, _ := fs.ReadDir(Files, ".")
	for _, entry := range entries {
		content, _ := fs.ReadFile(Files, entry.Name())
		sum.Write(content)
	}
	return fmt.Sprintf("%08x", sum.Sum32())
})
