package preview

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"net/http"
	"regexp"
	"strings"
	"sync"
	"time"

	capturejs "github.com/proofpin/proofpin/capture-js"
)

// The scripts that the server puts in pages and service workers.
const (
	bridgeScript = "bridge.js"
	leftScript   = "left.js"
	workerScript = "worker.js"
)

type asset struct {
	content []byte
	gzipped func() []byte
	version string
}

var (
	chunkName = regexp.MustCompile(`-[A-Z0-9]{8}\.js$`)
	assets    = sync.OnceValue(func() map[string]asset {
		found := map[string]asset{}
		names, _ := fs.Glob(capturejs.Files, "*")
		for _, name := range names {
			content, _ := fs.ReadFile(capturejs.Files, name)
			found[name] = asset{
				content: content,
				gzipped: sync.OnceValue(func() []byte { return gzipped(content) }),
				version: fmt.Sprintf("%.5x", sha256.Sum256(content)),
			}
		}
		return found
	})
)

func gzipped(content []byte) []byte {
	var packed bytes.Buffer
	writer, _ := gzip.NewWriterLevel(&packed, gzip.BestCompression)
	_, _ = writer.Write(content)
	_ = writer.Close()
	return packed.Bytes()
}

// assetURL carries the version, so that a blocking script costs no round trip after the first page.
func assetURL(name string) string { return ownPath + name + "?v=" + assets()[name].version }

func serveAsset(v *visit) {
	name := strings.TrimPrefix(v.r.URL.Path, ownPath)
	file, ok := assets()[name]
	if !ok {
		http.NotFound(v.w, v.r)
		return
	}
	header := v.w.Header()
	header.Set("Cache-Control", "private, no-cache")
	if v.r.URL.RawQuery == "v="+file.version || chunkName.MatchString(name) {
		header.Set("Cache-Control", "private, max-age=31536000, immutable")
	}
	header.Set("Content-Type", contentType(name))
	header.Set("ETag", `W/"`+file.version+`"`)
	header.Set("Vary", "Accept-Encoding")
	content := file.content
	if strings.Contains(v.r.Header.Get("Accept-Encoding"), "gzip") {
		header.Set("Content-Encoding", "gzip")
		content = file.gzipped()
	}
	http.ServeContent(v.w, v.r, name, time.Time{}, bytes.NewReader(content))
}
