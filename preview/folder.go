package preview

import (
	"bytes"
	"fmt"
	"html"
	"io"
	"io/fs"
	"mime"
	"net/http"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"strings"
	"unicode/utf8"

	"github.com/proofpin/proofpin/review"
)

// folder shows the files of a folder, and nothing that is hidden or outside it.
type folder struct {
	path string
	*watcher
}

func newFolder(location string) (*folder, error) {
	changes, err := newWatcher()
	if err != nil {
		return nil, err
	}
	return &folder{path: location, watcher: changes}, nil
}

func (f *folder) settings() []setting { return []setting{reloadOnChange()} }

// isVisible reports whether a relative path stays inside its folder and has no part that starts with a dot.
func isVisible(relative string) bool {
	return relative == "." || filepath.IsLocal(relative) && !strings.Contains("/"+filepath.ToSlash(relative), "/.")
}

// open judges a name both as asked for and with its links resolved. It looks the folder up anew, since builds replace it.
func (f *folder) open(name string) (*os.File, fs.FileInfo, error) {
	if !isVisible(name) {
		return nil, nil, fs.ErrNotExist
	}
	base, err := filepath.EvalSymlinks(f.path)
	if err != nil {
		f.watch(filepath.Join(f.path, name))
		return nil, nil, err
	}
	if name != "." {
		f.watch(filepath.Join(base, name))
	}
	resolved, err := filepath.EvalSymlinks(filepath.Join(base, name))
	if err != nil {
		return nil, nil, err
	}
	relative, err := filepath.Rel(base, resolved)
	if err != nil || !isVisible(relative) {
		return nil, nil, fs.ErrNotExist
	}
	if relative != name {
		f.watch(resolved)
	}
	info, err := os.Stat(resolved)
	if err != nil || !info.IsDir() && !info.Mode().IsRegular() {
		return nil, nil, fs.ErrNotExist // opening a pipe would block
	}
	file, err := os.OpenInRoot(base, relative)
	return file, info, err
}

func (f *folder) serve(v *visit) {
	settings := f.settings() // before reading, so that no change falls in between
	route := path.Clean("/" + v.r.URL.Path)
	name := filepath.Clean(filepath.FromSlash(route[1:]))
	header := v.w.Header()
	header.Set("Cache-Control", "no-cache")
	header.Set("Cross-Origin-Resource-Policy", "same-origin")

	file, info, err := f.open(name)
	if err != nil && filepath.Ext(name) == "" {
		name += ".html"
		file, info, err = f.open(name)
	}
	if err != nil {
		v.explain(http.StatusNotFound, review.Fail(review.NotFound, "preview_missing", "Path", route), settings...)
		return
	}
	defer file.Close()
	if !info.IsDir() {
		v.sendFile(name, file, info, settings)
		return
	}
	if !strings.HasSuffix(v.r.URL.Path, "/") {
		http.Redirect(v.w, v.r, (&url.URL{Path: route + "/", RawQuery: v.r.URL.RawQuery}).String(), http.StatusFound)
		return
	}
	for _, index := range []string{"index.html", "index.htm"} {
		if page, info, err := f.open(filepath.Join(name, index)); err == nil {
			v.sendFile(index, page, info, settings)
			_ = page.Close()
			return
		}
	}
	v.sendListing(route, file, settings)
}

// contentType names no charset, which would override the one that a page or stylesheet declares.
func contentType(name string) string {
	kind := mime.TypeByExtension(filepath.Ext(name))
	if strings.HasPrefix(kind, "text/plain") {
		return kind
	}
	kind, _, _ = strings.Cut(kind, ";")
	return kind
}

func (v *visit) sendFile(name string, file *os.File, info fs.FileInfo, settings []setting) {
	header := v.w.Header()
	if kind := contentType(name); kind != "" {
		header.Set("Content-Type", kind)
	}
	response := &http.Response{StatusCode: http.StatusOK, Header: header, Body: io.NopCloser(file)}
	if isHTML(header) {
		header.Set("Vary", navigationHeaders)
	}
	switch {
	case isWorkerScript(v.r):
		v.extendWorker(response)
		v.send(response)
	case v.navigation && isHTML(header):
		if isUndeclaredUTF8(file) {
			header.Set("Content-Type", mediaType(header)+"; charset=utf-8")
		}
		v.addScript(response, bridgeScript, settings...)
		v.send(response)
	default:
		v.allowFraming(header)
		// Last-Modified counts whole seconds, and editors save faster than that.
		header.Set("Etag", fmt.Sprintf(`"%x-%x"`, info.ModTime().UnixNano(), info.Size()))
		http.ServeContent(v.w, v.r, name, info.ModTime(), file)
	}
}

// isUndeclaredUTF8 finds the pages that browsers read as UTF-8 from a disk, but not from a server.
func isUndeclaredUTF8(file io.ReaderAt) bool {
	const sample, declaredWithin = 1 << 20, 1024
	start, _ := io.ReadAll(io.NewSectionReader(file, 0, sample))
	if len(start) == sample {
		start = bytes.TrimRightFunc(start, func(r rune) bool { return r == utf8.RuneError })
	}
	return utf8.Valid(start) && !bytes.Contains(bytes.ToLower(start[:min(len(start), declaredWithin)]), []byte("charset"))
}

const listingStyle = `:root{color-scheme:light dark;font:15px/1.5 system-ui}body{max-width:36rem;margin:3rem auto;padding:0 1rem}` +
	`h1{font-size:1.1rem;padding:0 .75rem}a{display:block;padding:.6rem .75rem;border-radius:6px;color:inherit;text-decoration:none}` +
	`a:hover{background:#8882}`

// sendListing links to the pages of a folder that has no index. Other files may be private, so they are not named.
func (v *visit) sendListing(route string, directory *os.File, settings []setting) {
	entries, _ := os.ReadDir(directory.Name())
	var page bytes.Buffer
	fmt.Fprintf(&page, `<!doctype html><meta name="viewport" content="width=device-width"><title>%s</title><style>%s</style><h1>%[1]s</h1>`,
		html.EscapeString(route), listingStyle)
	for _, entry := range entries {
		if name := entry.Name(); isVisible(name) && (entry.IsDir() || contentType(name) == "text/html") {
			if entry.IsDir() {
				name += "/"
			}
			fmt.Fprintf(&page, `<a href="%s">%s</a>`, html.EscapeString((&url.URL{Path: "./" + name}).String()), html.EscapeString(name))
		}
	}
	response := &http.Response{StatusCode: http.StatusOK, Header: v.w.Header(), Body: io.NopCloser(&page)}
	response.Header.Set("Content-Type", "text/html; charset=utf-8")
	v.addScript(response, bridgeScript, settings...)
	v.send(response)
}
