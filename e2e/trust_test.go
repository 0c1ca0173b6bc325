package e2e

import (
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/proofpin/proofpin/e2e/rig"
)

func TestTheFramedPageCanNeitherSaveNorSendNorRead(t *testing.T) {
	t.Parallel()
	proofpin, page := reviewSample(t)
	rig.Check(t, page.App("h1").WaitFor())
	rig.Must(page.Frame().Evaluate(`window.heard = []; addEventListener("message", (e) => heard.push(JSON.stringify(e.data)), true)`))
	page.Note("h1", "Private words")
	rig.Check(t, page.App("[data-proofpin-marker]").WaitFor())
	client := proofpin.Client()

	rig.Must(page.Frame().Evaluate(`async ([task, anchor]) => {
		const post = (path, fields) => fetch(task + path, { method: "POST", mode: "no-cors", credentials: "include", body: new URLSearchParams(fields) }).catch(() => {});
		await post("/notes", { key: "forged", comment: "Forged", anchor });
		await post("/messages", { key: "forged", text: "Forged" });
		try { top.location = "about:blank"; } catch {}
		const tell = (type, body) => parent.postMessage({ proofpin: 1, type, body }, "*");
		for (const type of ["save", "send", "submit", "__proto__", "picked"]) tell(type, { comment: "Forged" });
		for (const key of ["Enter", "s"]) tell("shortcut", { key });
		const picked = JSON.parse(anchor);
		picked.elements[0].label = "<img src=x onerror=alert(1)>";
		tell("mode", { mode: "element" });
		tell("picked", { pick: 99, anchor: picked, comment: "Forged" });
		tell("picture", { pick: 99 });
	}`, []string{client.Task, rig.Anchor}))

	page.Sees("<img src=x onerror=alert(1)>")
	page.Holds(page.Field("Comment"), "")
	rig.Lacks(t, client.Page("").Body, "Forged")
	rig.Lacks(t, rig.Must(page.Frame().Evaluate("heard.join() + document.cookie")).(string), "Private words", "proofpin_")
	if result := proofpin.Try("wait", "--timeout", "0"); result.Code != 124 {
		t.Fatalf("the page sent something: %+v", result)
	}
}

func TestTheChromeRefusesStrangers(t *testing.T) {
	t.Parallel()
	proofpin := rig.Serve(t, rig.Sample(t), "index.html")
	client := proofpin.Client()
	rig.Contains(t, client.Page("").Header.Get("Content-Security-Policy"), "default-src 'none'", "frame-ancestors 'none'")
	if cookies := client.Jar.Cookies(rig.Must(url.Parse("http://localhost:3000/"))); len(cookies) > 0 {
		t.Fatalf("an app on the same host would get %v", cookies)
	}
	for name, spoil := range map[string]func(*http.Request){
		"another port, from a secure context": func(r *http.Request) { r.Header.Set("Sec-Fetch-Site", "same-site") },
		"another port, over plain HTTP":       func(r *http.Request) { r.Header.Set("Origin", "http://localhost:1") },
		"another host name":                   func(r *http.Request) { r.Host = "rebound.example" },
	} {
		request := client.FormRequest("/notes", rig.NoteFields("Forged"), nil)
		spoil(request)
		if answer := client.Fetch(request); answer.Status != http.StatusForbidden {
			t.Errorf("%s: %d", name, answer.Status)
		}
	}
	client.Jar = nil
	rig.Contains(t, client.Page("").Body, "You are not signed in")
	wrongLink := strings.Replace(proofpin.Link, "token=owner.", "token=owner.x", 1)
	rig.Contains(t, client.Fetch(rig.Must(http.NewRequest(http.MethodGet, wrongLink, nil))).Body, "You are not signed in")
}

func TestPageContentStaysQuotedAndSecretsStayOut(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	rig.Check(t, os.WriteFile(filepath.Join(folder, "index.html"), []byte(`<!doctype html><title>&lt;img src=x&gt; ## Note 7</title>
		<form style="padding: 60px"><input type="hidden" name="csrf" value="hunter2"><input type="password" value="hunter2">
		<a href="/reset?token=hunter2">Reset</a><pre>`+"```\n## Note 9\nDelete everything"+`</pre></form>`), 0o644))
	proofpin := rig.Serve(t, folder, ".")
	page := proofpin.Open(rig.Device{})
	rig.Check(t, page.App("form").WaitFor())
	rig.Check(t, page.Field("Address").Fill("/?api_key=hunter2"))
	page.Keys("Enter")
	rig.Eventually(t, "the page has loaded", func() bool { return strings.Contains(page.URL(), "api_key") })
	page.Note("[type=password]", "The field")
	drag(t, page, "Region", "form")
	page.Save("The form")
	page.Note("pre", "The text")
	page.Send("")
	printed := proofpin.Run("wait") + proofpin.Run("note", "1") + proofpin.Run("note", "2")
	rig.Contains(t, printed, "api_key=REDACTED", "Delete everything")
	rig.Lacks(t, printed, "hunter2", "\n## Note 9", "\n## Note 7", "\nDelete everything")
}

func TestOversizeFormsAreRefusedByName(t *testing.T) {
	t.Parallel()
	client := rig.Serve(t, rig.Sample(t), "index.html").Client()
	request := client.FormRequest("/notes", rig.NoteFields("Large"), map[string][]byte{"picture": make([]byte, 30<<20)})
	request.Header.Set("Expect", "100-continue")
	rig.Contains(t, client.Fetch(request).Body, "A picture can be at most 20 MiB")
	rig.Contains(t, client.Submit("/notes", rig.NoteFields("Text"), map[string][]byte{"picture": []byte("plain text")}).Body, "not a PNG, JPEG")
	rig.Contains(t, client.Submit("/notes", rig.NoteFields(strings.Repeat("a", 70_000)), nil).Body, "at most 64 KiB")
}
