package rig

import (
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"testing"

	"github.com/mxschmitt/playwright-go"
)

// RealPage is a page that someone else published, served from its package.
type RealPage struct {
	Name    string
	Package string
	// Folder is served at the root of URL's origin, and Path is the page in it.
	Folder, Path string
	URL          string
	// HeldOut marks pages that were first drawn after the raster was tuned.
	HeldOut bool
}

// A site is the folder of an npm package in e2e/apps/pages, or the absolute folder of a Debian package.
var sites = []struct {
	name, source, folder string
	pages                []string
	heldOut              bool
}{
	{"tabler", "@tabler/preview", "dist", []string{"index.html", "form-elements.html", "tables.html"}, false},
	{"sb-admin", "startbootstrap-sb-admin-2", "", []string{"index.html", "tables.html"}, false},
	{"agency", "startbootstrap-agency", "dist", []string{"index.html"}, false},
	{"98css", "98.css", "dist", []string{"index.html"}, false},
	{"python", "python3.11-doc", "/usr/share/doc/python3.11/html", []string{"library/stdtypes.html", "tutorial/classes.html"}, false},
	{"gentelella", "gentelella", "dist", []string{"production/index.html", "production/form.html", "production/kanban.html"}, true},
	{"reveal", "reveal.js", "", []string{"demo.html"}, true},
	{"sqlite", "sqlite3-doc", "/usr/share/doc/sqlite3", []string{"lang_select.html", "datatype3.html"}, true},
}

// RealPages installs the real pages and serves each package on a port of its own, with the scripts of capture-js
// under /__proofpin/. No script is added to the pages. Open them with NewLocalPage.
func RealPages(t testing.TB) []RealPage {
	t.Helper()
	modules := NodeModules(t, "pages")
	var pages []RealPage
	for _, site := range sites {
		folder := site.folder
		if filepath.IsAbs(folder) {
			Debian(t, site.source)
		} else {
			folder = filepath.Join(modules, site.source, folder)
		}
		origin := ServeWithScripts(t, http.FileServer(http.Dir(folder)))
		for _, path := range site.pages {
			pages = append(pages, RealPage{
				Name:    site.name + "-" + strings.TrimSuffix(filepath.Base(path), ".html"),
				Package: site.source,
				Folder:  folder,
				Path:    path,
				URL:     origin + "/" + path,
				HeldOut: site.heldOut,
			})
		}
	}
	return pages
}

// ServeWithScripts serves site, and the built scripts of capture-js under /__proofpin/. It returns the origin.
func ServeWithScripts(t testing.TB, site http.Handler) string {
	mux := http.NewServeMux()
	mux.Handle("/", site)
	mux.Handle("/__proofpin/", http.StripPrefix("/__proofpin/", http.FileServer(http.Dir(Repo("capture-js", "dist")))))
	server := httptest.NewServer(mux)
	t.Cleanup(server.Close)
	return server.URL
}

// NewLocalPage is NewPage for real pages: every request that would leave this machine is refused. It uses a proxy,
// because routing requests through Playwright would turn the browser's cache off.
func NewLocalPage(t testing.TB, device Device) playwright.Page {
	t.Helper()
	device.Proxy = refusingProxy(t)
	return NewPage(t, device)
}

func refusingProxy(t testing.TB) *playwright.Proxy {
	refuse := httptest.NewServer(http.NotFoundHandler())
	t.Cleanup(refuse.Close)
	return &playwright.Proxy{Server: refuse.URL, Bypass: new("127.0.0.1,localhost")}
}
