package e2e

import (
	"fmt"
	"io"
	"net/http"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/proofpin/proofpin/e2e/rig"
)

func TestProxyViteStartsLateReloadsHotAndRestarts(t *testing.T) {
	t.Parallel()
	folder, port := rig.CopyApp(t, "shop"), rig.FreePort()
	app := filepath.Join(folder, "src", "App.jsx")
	p := previewOf(t, strconv.Itoa(port))
	p.shows("Nothing is answering")

	vite := rig.Vite(t, folder, port)
	p.press("Add Oak board")
	replaceInFile(t, app, "Kitchen goods", "Table goods")
	p.shows("Table goods")
	p.press("Cart (1)") // the state has survived
	p.isAt("/cart?step=2")
	p.press("Products")

	vite.Kill()
	replaceInFile(t, app, "Table goods", "Garden goods")
	rig.Vite(t, folder, port)
	p.shows("Garden goods")
}

func TestProxyNextStreamsActsAndReloadsHot(t *testing.T) {
	t.Parallel()
	published, port := make(chan struct{}), rig.FreePort()
	news := serveLocally(t, func(w http.ResponseWriter, r *http.Request) {
		select {
		case <-published:
			_, _ = io.WriteString(w, "Fresh news")
		case <-r.Context().Done():
		}
	})
	folder := rig.Next(t, port, "NEWS_URL="+news)
	origin := fmt.Sprint("http://localhost:", port)
	compiled, err := http.Get(origin)
	rig.Check(t, err)
	rig.Check(t, compiled.Body.Close())

	p := previewOf(t, origin)
	p.shows("Waiting for news")
	close(published)
	p.shows("Fresh news")

	p.press("Visits: 0")
	rig.Check(t, p.frame.GetByLabel("Name").Fill("a guest"))
	p.press("Sign")
	p.shows("Signed by a guest")

	replaceInFile(t, filepath.Join(folder, "app", "counter.jsx"), "Visits", "Calls")
	p.shows("Calls: 1")
	p.press("About")
	p.shows("About the guestbook")
	p.isAt("/about")
	p.hadNoErrors() // a hydration warning is one
}

func TestProxyDjangoAdmin(t *testing.T) {
	t.Parallel()
	port := rig.FreePort()
	rig.Django(t, port)
	p := previewOf(t, fmt.Sprintf("127.0.0.1:%d/admin", port))
	p.isAt("/admin/login/?next=/admin/")
	rig.Check(t, p.frame.GetByLabel("Username").Fill("admin"))
	rig.Check(t, p.frame.GetByLabel("Password").Fill("admin"))
	p.press("Log in")
	p.shows("Site administration")

	p.press("Add")
	rig.Check(t, rig.Expect.Locator(p.frame.GetByLabel("Name:")).ToBeFocused())
	rig.Check(t, p.frame.GetByLabel("Name:").Fill("Editors"))
	p.press("Save")
	p.shows("was added successfully")
	p.isAt("/admin/auth/group/")
	p.hadNoErrors()
	p.gives("403", `return (await fetch("add/", { method: "POST" })).status`) // CSRF protection still works
}
