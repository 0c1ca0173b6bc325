package e2e

import (
	"net/http"
	"net/url"
	"testing"

	"github.com/mxschmitt/playwright-go"

	"github.com/proofpin/proofpin/e2e/rig"
)

func TestAccessSwitchHoldsForUpdatesErrorsAndPreviews(t *testing.T) {
	t.Parallel()
	proofpin := rig.Serve(t, rig.Sample(t), "index.html")
	page := proofpin.Open(rig.Device{Locale: new("ja-JP")})
	stays := page.NewTab()
	rig.Check(t, page.Field("メッセージ").Fill("Kept"))
	page.Press("言語")
	page.Press("Español")
	page.Holds(page.Field("Mensaje"), "Kept")

	proofpin.Client().Note("Live")
	page.Sees("1 nota")
	stays.Sees("メモ 1 件")
	page.Press("Editar la nota 1")
	rig.Check(t, page.Field("Comentario").Fill(" "))
	page.Keys("Enter")
	page.Sees("Escribe primero un comentario.")
	rig.Check(t, page.Field("Dirección").Fill("/missing.html"))
	page.Keys("Enter")
	rig.Check(t, rig.Expect.Locator(page.FrameLocator("#preview").Locator("main")).ToContainText("No hay ningún archivo en /missing.html"))

	page.Press("Idioma")
	page.Press("English")
	page.Press("Keyboard shortcuts")
	rig.Check(t, page.Role("checkbox", "Use single-key shortcuts").Uncheck())
	page.Keys("Escape")
	page.Focused(page.Button("Keyboard shortcuts"))
	page.Keys("e")
	if pressed := rig.Must(page.Button("Element").GetAttribute("aria-pressed")); pressed != "false" {
		t.Error("E chose a tool while single keys were off")
	}
}

// The other journeys without JavaScript are beside their features: tasks and notes, steps, recordings and decisions.
func TestAccessWithoutJavaScriptOnAPhone(t *testing.T) {
	t.Parallel()
	proofpin := rig.Serve(t, rig.Sample(t), "index.html")
	device := rig.Phone()
	device.JavaScriptEnabled = new(false)
	page := proofpin.Open(device)
	choose := func(field playwright.Locator, name, kind string, content []byte) {
		rig.Check(t, field.SetInputFiles(playwright.InputFile{Name: name, MimeType: kind, Buffer: content}))
	}
	openMenu := func() { rig.Check(t, page.Locator(".task-menu > summary").Tap()) }

	// A refused form is shown at an address that cannot be fetched again.
	page.Press("Send")
	page.Sees("There is nothing to send.")
	openMenu()
	page.Press("Español")
	page.Sees("Aún no hay notas")

	openMenu()
	choose(page.Locator("#upload input"), "mock.png", "image/png", rig.PNG(300, 200))
	rig.Check(t, page.Locator("#upload button").Tap())
	page.Press("Cerrar")
	page.Sees("1 imagen")
	choose(page.Locator("#composer [type=file]"), "brief.txt", "text/plain", []byte("Rounder"))
	page.Press("Enviar")
	page.Sees("En cola")
	rig.Contains(t, proofpin.Run("wait"), "mock.png", "brief.txt")
}

func TestAccessSwitchReturnsOnlyToProofpinsPages(t *testing.T) {
	t.Parallel()
	proofpin := rig.Serve(t, rig.Sample(t))
	client := proofpin.Client()
	client.Task = proofpin.Origin + "/_proofpin"
	for from, want := range map[string]string{
		"":                                "/_proofpin/tasks",
		"//elsewhere.test//elsewhere":     "/_proofpin/tasks",
		"/_proofpin/../app":               "/_proofpin/tasks",
		"/_proofpin/join/abc":             "/_proofpin/join/abc",
		"/_proofpin/tasks/t1?tab=steps":   "/_proofpin/tasks/t1?tab=steps",
		"/_proofpin/tasks/t1/invitations": "/_proofpin/tasks/t1",
	} {
		request := client.FormRequest("/language", url.Values{"language": {"ja"}}, nil)
		request.Header.Set("Referer", from)
		if got := client.Fetch(request).Header.Get("HX-Redirect"); got != want {
			t.Errorf("from %q the switch leads to %q", from, got)
		}
	}
	answer := client.Submit("/language", url.Values{"language": {"xx"}}, nil)
	if answer.Status != http.StatusUnprocessableEntity {
		t.Errorf("an unknown language is answered with %d", answer.Status)
	}
	rig.Contains(t, answer.Body, "リクエストを読み取れませんでした")
}
