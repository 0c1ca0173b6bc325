// Package capturejs embeds the scripts that run inside the reviewed page.
package capturejs

import (
	"embed"
	"io/fs"
)

//go:embed dist
var dist embed.FS

// Files holds bridge.js, which every page loads first, and the modules that it loads on demand.
var Files, _ = fs.Sub(dist, "dist")
