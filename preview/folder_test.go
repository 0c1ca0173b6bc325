package preview

import (
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/proofpin/proofpin/review"
)

func write(t *testing.T, path, content string) {
	equal(t, os.MkdirAll(filepath.Dir(path), 0o755), nil)
	equal(t, os.WriteFile(path, []byte(content), 0o644), nil)
}

func openFolder(t *testing.T, files map[string]string) *fixture {
	folder := filepath.Join(t.TempDir(), ".hidden parent", "my site")
	for name, content := range files {
		write(t, filepath.Join(folder, name), content)
	}
	return open(t, review.SourceFolder, folder)
}

func TestFolderPages(t *testing.T) {
	f := openFolder(t, map[string]string{
		"index.html": "<p>é", "a b.HTML": "<meta charset=latin1><p>\xe9", "about.html": "<p>about",
		"docs/index.htm": "<p>docs", "css/a.css": "p{}", "css/<b>#.html": "", "css/.secret.html": "", "css/secret.pdf": "",
	})
	for route, want := range map[string]string{
		"/": "|<p>é", "/index.html": "|<p>é", "/a%20b.HTML": "<meta charset=latin1>|<p>\xe9", "/about": "|<p>about", "/docs/": "|<p>docs",
	} {
		equal(t, marked(f.get(route, navigate...).body), want)
	}
	equal(t, f.get("/", navigate...).header.Get("Content-Type"), "text/html; charset=utf-8")
	equal(t, f.get("/a%20b.HTML", navigate...).header.Get("Content-Type"), "text/html")
	equal(t, f.get("/about.html").body, "<p>about")
	equal(t, f.get("//docs?a").header.Get("Location"), "/docs/?a")
	equal(t, f.get("/css/a.css", "Range", "bytes=1-").body, "{}")
	equal(t, f.get("/css/a.css", "If-None-Match", f.get("/css/a.css").header.Get("Etag")).status, http.StatusNotModified)
	contains(t, f.get("/gone.html", navigate...).body, "preview_missing")

	listing := f.get("/css/", navigate...).body
	contains(t, listing, `<a href="./%3Cb%3E%23.html">&lt;b&gt;#.html</a>`)
	equal(t, strings.Contains(listing, "secret"), false)
}

func TestFoldersKeepSecrets(t *testing.T) {
	f := openFolder(t, map[string]string{
		"a.txt": "public", ".env": "SECRET", ".git/config": "SECRET", "sub/.npmrc": "SECRET", "../outside.html": "SECRET",
	})
	folder := f.source.Location
	for link, target := range map[string]string{
		"env": ".env", "git": ".git", "up": "..", "out.html": filepath.Join(folder, "../outside.html"), "sub/index.html": "../.env",
		"loop": "loop", "inside.txt": filepath.Join(folder, "a.txt"), ".alias": "a.txt",
	} {
		equal(t, os.Symlink(target, filepath.Join(folder, link)), nil)
	}
	equal(t, f.get("/inside.txt").body, "public")
	equal(t, strings.Contains(f.get("/sub/").body, "SECRET"), false)
	for _, route := range []string{
		"/.env", "/%2eenv", "/.git/config", "/.git/", "/sub/.npmrc", "/sub/../.env", "/../outside.html", "/%2e%2e/outside.html",
		"/..%2foutside.html", "/..%5coutside.html", "/env", "/git/config", "/git/", "/up/outside.html", "/up/", "/out.html", "/out",
		"/loop", "/.alias", "/a.txt%00",
	} {
		if got := f.get(route); got.status != http.StatusNotFound || strings.Contains(got.body, "SECRET") {
			t.Errorf("%s: %d %s", route, got.status, got.body)
		}
	}
}

func TestChangesAreAnnounced(t *testing.T) {
	f := openFolder(t, map[string]string{"index.html": "<p>one", "css/a.css": ""})
	folder := f.source.Location
	for _, change := range []func(){
		func() { write(t, filepath.Join(folder, "css/a.css"), "p{}") },
		func() { write(t, filepath.Join(folder, "new/deep/b.css"), "p{}") },
		func() {
			write(t, filepath.Join(folder, "draft"), "<p>saved by renaming")
			equal(t, os.Rename(filepath.Join(folder, "draft"), filepath.Join(folder, "index.html")), nil)
		},
		func() { equal(t, os.RemoveAll(folder), nil) },
		func() { write(t, filepath.Join(folder, "index.html"), "<p>built again") },
		func() { write(t, filepath.Join(folder, "index.html"), "<p>and edited") },
		func() { equal(t, os.Rename(folder, folder+".old"), nil) },
	} {
		since := regexp.MustCompile(`data-since="(\d+)"`).FindStringSubmatch(f.get("/", navigate...).body)[1]
		f.get("/css/a.css")
		f.get("/new/deep/b.css")
		change()
		_, message, _ := f.socket(changesPath + "?since=" + since).Read(t.Context())
		equal(t, string(message), "reload")
	}
}
