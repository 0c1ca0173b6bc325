// Package static embeds the styles and scripts of Proofpin's own pages.
package static

import (
	"embed"
	"fmt"
	"hash/crc32"
	"io/fs"
	"sync"
)

//go:embed dist
var dist embed.FS

// Files holds what `task generate` bundles from entries/.
var Files, _ = fs.Sub(dist, "dist")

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
