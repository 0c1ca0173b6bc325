package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/proofpin/proofpin/e2e/rig"
)

// documentedCaddy runs the configuration in the docs, on a loopback port and with a certificate of Caddy's own.
func documentedCaddy(t *testing.T, port, upstream int) {
	manual := string(rig.Must(os.ReadFile(rig.Repo("docs", "self-hosting.md"))))
	site := regexp.MustCompile("(?s)```caddyfile\n(.*?)```").FindStringSubmatch(manual)[1]
	site = regexp.MustCompile(`tls .*`).ReplaceAllString(site, "tls internal\nbind 127.0.0.1")
	names := strings.NewReplacer("example.com", fmt.Sprint("example.test:", port), "example.net", fmt.Sprint("other.test:", port), "7420", fmt.Sprint(upstream))
	caddy := rig.Caddy(t, names.Replace(site))
	rig.Eventually(t, "Caddy has its three certificates", func() bool {
		return strings.Count(caddy.Stderr.String(), "certificate obtained successfully") == 3
	})
}

func TestBehindCaddy(t *testing.T) {
	t.Parallel()
	folder, vite, django, public, private := rig.CopyApp(t, "shop"), rig.FreePort(), rig.FreePort(), rig.FreePort(), rig.FreePort()
	rig.Vite(t, folder, vite)
	rig.Django(t, django)
	documentedCaddy(t, public, private)
	origin := fmt.Sprint("https://review.example.test:", public)
	proofpin := rig.Serve(t, folder, fmt.Sprint(vite), "--listen", fmt.Sprint(private), "--public-url", origin+"/", "--preview-domain", "*.preview.example.test",
		"--bundle-origin", fmt.Sprint("https://bundles.other.test:", public), "--bundle-credential-free")
	rig.Contains(t, proofpin.Link+proofpin.Run("invite", "--role", "viewer"), origin+"/_proofpin/signin", origin+"/_proofpin/join/")

	page := proofpin.Open(rig.Device{})
	rig.Check(t, page.App("button >> nth=0").Click())
	rewrite(t, filepath.Join(folder, "src", "App.jsx"), "Kitchen goods", "Table goods")
	rig.Check(t, rig.Expect.Locator(page.App("h1")).ToHaveText("Table goods"))
	rig.Check(t, rig.Expect.Locator(page.App("nav")).ToContainText("Cart (1)"))
	page.Note("h1", "Through the proxy")
	page.Send("")
	rig.Contains(t, proofpin.Run("wait"), "Through the proxy", ".png")
	proofpin.Run("reply", "1", "Pushed to the page")
	page.Sees("Pushed to the page")
	proofpin.Agent().Call("propose_decision", rig.Args{"title": "Badge", "html": badgeBundle, "controls": badgeControls})
	page.Press("Show")
	slide(t, page, "Padding", "30")
	page.Styled(page.Bundle("b"), "padding-top", "30px")
	rig.Check(t, page.Role("link", "Share").Click())
	page.Press("Open on your phone")
	rig.Check(t, page.Role("img", "QR code of the link").WaitFor())

	page = rig.Visit(t, page.Page, strings.TrimSpace(proofpin.Run(fmt.Sprintf("localhost:%d/admin/", django), "--no-open")))
	rig.Check(t, page.App("[name=username]").Fill("admin"))
	rig.Check(t, page.App("[name=password]").Fill("admin"))
	rig.Check(t, page.App("[type=submit]").Click())
	rig.Check(t, rig.Expect.Locator(page.App("#content h1")).ToHaveText("Site administration"))
	rig.Contains(t, rig.Must(rig.Must(page.Goto(origin+"/healthz")).Text()), "ok")
}

func TestUnsafeHostingIsRefusedAtStart(t *testing.T) {
	t.Parallel()
	proofpin := rig.New(t, t.TempDir())
	for message, flags := range map[string]string{
		"go together":         "--public-url https://review.example.com",
		"includes review.":    "--public-url https://Review.example.com --preview-domain *.example.com",
		"is not a public URL": "--public-url https://example.com/review --preview-domain preview.example.com",
		"is not a domain":     "--public-url https://example.com --preview-domain https://preview.example.com",
	} {
		if result := proofpin.Try(strings.Fields("--no-open --listen 127.0.0.1:0 " + flags)...); result.Code != 1 || !strings.Contains(result.Stderr, message) {
			t.Errorf("%s: %+v", flags, result)
		}
	}
}
