package e2e

import (
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/mxschmitt/playwright-go"

	"github.com/proofpin/proofpin/e2e/rig"
)

const (
	badgeBundle = "\uFEFF<!DOCTYPE html>\r\n<html lang=de><style>:root{--pad:4px} b{display:block;padding:var(--pad);background:var(--fill)}</style>" +
		"<b onclick=\"this.textContent = 'Geöffnet &amp; gelesen'\">Neu</b>\r\n"
	chartBundle = `<style>main{--flow:row;display:flex;flex-direction:var(--flow);height:5000px}</style><main></main>
		<script type=module>for (const bar of [3, 5]) document.querySelector("main").innerHTML += "<p>" + "▇".repeat(bar)</script>`
)

var badgeControls = []rig.Args{
	{"id": "pad", "label": "Padding", "type": "number", "value": 4, "min": 0, "max": 40, "unit": "px"},
	{"id": "fill", "label": "Fill", "type": "color", "value": "#eeeeee"},
}

func TestTuningTwoUnrelatedBundlesTogether(t *testing.T) {
	t.Parallel()
	proofpin := rig.Serve(t, rig.Sample(t), "index.html")
	first, second, viewer := tuningTeam(proofpin)
	everyone := []rig.Review{first, second, viewer}
	agent := proofpin.Agent()
	proposed := agent.Call("propose_decision", rig.Args{"title": "Badge", "html": badgeBundle, "controls": badgeControls})
	digest := fmt.Sprintf("%x", sha256.Sum256([]byte(badgeBundle)))
	rig.Contains(t, proposed.Text, digest)
	for _, page := range everyone {
		page.Press("Show")
	}

	slide(t, first, "Padding", "30")
	rig.Check(t, second.Field("Fill").Fill("1F6F54"))
	for _, page := range everyone {
		page.Styled(page.Bundle("b"), "padding-top", "30px")
		page.Styled(page.Bundle("b"), "background-color", "rgb(31, 111, 84)")
	}
	rig.Check(t, first.Bundle("b").Click())
	rig.Check(t, rig.Expect.Locator(first.Bundle("b")).ToHaveText("Geöffnet & gelesen"))
	rig.Check(t, viewer.Button("Show current").Press("Enter"))
	viewer.Styled(viewer.Bundle("b"), "padding-top", "4px")
	first.Press("Save decision")
	second.Sees("4px → 30px")

	agent.Call("propose_decision", rig.Args{"title": "Chart", "html": chartBundle, "controls": []rig.Args{
		{"id": "flow", "label": "Direction", "type": "choice", "value": "row", "options": []string{"row", "column"}},
		{"id": "size", "label": "Size", "type": "choice", "value": 12, "options": []int{12, 20}, "unit": "px", "property": "font-size"},
	}})
	choose(t, second, "Direction", "column")
	choose(t, first, "Size", "20")
	for _, page := range everyone {
		page.Styled(page.Bundle("main"), "flex-direction", "column")
		page.Styled(page.Bundle("p:last-child"), "font-size", "20px")
	}
	first.Styled(first.Locator("#bundle iframe"), "height", "640px")
	second.Press("Save decision")
	first.Sees("row → column")
	viewer.Sees("Saved by Second editor")

	// After a crash the first bundle is still the same bytes, and shows its saved values.
	proofpin.Server.Kill()
	proofpin.Start()
	rig.Check(t, first.Locator(".decision summary").GetByText("Badge").Click())
	first.Styled(first.Bundle("b"), "padding-top", "30px")
	request := rig.Must(http.NewRequest(http.MethodGet, proofpin.Origin+"/"+digest, nil))
	request.Host = "proofpin-bundles." + request.Host
	if answer := proofpin.Client().Fetch(request); answer.Body != badgeBundle {
		t.Errorf("the stored bundle is %q", answer.Body)
	}

	rig.Check(t, first.Role("link", "Notes").Click())
	first.Send("")
	message := agent.Call("wait_for_feedback", nil)
	rig.Contains(t, message.Text, "--pad: 4px → 30px", "--fill: #eeeeee → #1f6f54", digest, "--flow: row → column", "font-size: 12px → 20px")
	if len(message.Images) != 4 || hasBrandGreen(message.Images[0]) || !hasBrandGreen(message.Images[1]) {
		t.Errorf("want a grey badge before and a green one after, and two charts; got %d pictures", len(message.Images))
	}
}

// nosyScript tries what a bundle must not be able to do, and lists what worked.
const nosyScript = `
	const worked = [], away = "AWAY";
	const add = (tag, properties) => document.body.appendChild(Object.assign(document.createElement(tag), properties));
	const attempts = {
		cookie: () => { document.cookie = "a=b"; return document.cookie },
		storage: () => localStorage, session: () => sessionStorage, database: () => indexedDB.open("x"),
		chrome: () => top.document, fence: () => parent.document,
		fetch: () => fetch(away, {mode: "no-cors"}),
		socket: () => new Promise(done => Object.assign(new WebSocket(away.replace("http", "ws")), {onopen: done, onerror: () => done()})),
		popup: () => open(away), top: () => { top.location = away; return true }, rtc: () => new RTCPeerConnection(),
		silent: () => {
			navigator.sendBeacon(away);
			add("form", {action: away, method: "post"}).submit();
			add("img", {src: away});
			add("iframe", {src: away});
			for (const rel of ["stylesheet", "prefetch", "preconnect"]) add("link", {rel, href: away});
		},
		script: () => new Promise(done => add("script", {crossOrigin: "", integrity: document.body.dataset.hash, src: away, onload: done, onerror: () => done()})),
		forged: () => top.postMessage({proofpin: 1, type: "shown", body: {height: 600, showing: {session: "", revision: 9, styles: {"--pad": "9px"}}}}, "*"),
	};
	for (const [name, attempt] of Object.entries(attempts)) try { if (await attempt()) worked.push(name) } catch {}
	add("output", {textContent: "worked: [" + worked + "]"});
	add("button", {textContent: "Leave", onclick: () => { location = document.querySelector("input").value }});`

func TestABundleGetsNowhereAndItsFrameRecovers(t *testing.T) {
	t.Parallel()
	var connections atomic.Int32
	away := httptest.NewUnstartedServer(http.NotFoundHandler())
	away.Config.ConnState = func(net.Conn, http.ConnState) { connections.Add(1) }
	away.Start()
	defer away.Close()
	script := strings.Replace(nosyScript, "AWAY", away.URL, 1)
	sum := sha256.Sum256([]byte(script))
	html := `<body data-hash="sha256-` + base64.StdEncoding.EncodeToString(sum[:]) + `" style="padding:var(--pad)"><input><script type=module>` + script + "</script>"

	proofpin, page := reviewSample(t)
	var reachedApp atomic.Bool
	page.OnResponse(func(response playwright.Response) {
		if strings.HasSuffix(response.URL(), "?from-bundle") {
			reachedApp.Store(true)
		}
	})
	proofpin.Agent().Call("propose_decision", rig.Args{"title": "Nosy", "html": html, "controls": badgeControls})
	page.Press("Show")
	slide(t, page, "Padding", "12")

	// The app's own origin is one that the chrome may frame, and the bundle must not reach it either.
	app := rig.Must(page.Locator("#preview").GetAttribute("data-origin")) + "/index.html?from-bundle"
	for _, destination := range []string{away.URL, app, away.URL} {
		rig.Check(t, rig.Expect.Locator(page.Bundle("output")).ToHaveText("worked: []"))
		page.Styled(page.Bundle("body"), "padding-top", "12px")
		page.Styled(page.Locator("#bundle iframe"), "height", "300px")
		leaving := rig.Must(page.EvaluateHandle(`document.querySelector("#bundle iframe")`))
		rig.Check(t, page.Bundle("input").Fill(destination))
		// The frame goes away under the click.
		_ = page.Bundle("button").DispatchEvent("click", nil)
		rig.Must(page.WaitForFunction("frame => !frame.isConnected", leaving))
	}
	page.Press("Retry preview")
	page.Styled(page.Bundle("body"), "padding-top", "12px")
	if draft := proofpin.Client().Draft(); connections.Load() > 0 || reachedApp.Load() || draft.Revision != 2 {
		t.Errorf("%d connections, reached the app: %v, draft %v", connections.Load(), reachedApp.Load(), draft)
	}
	rig.Check(t, rig.Expect.Locator(page.Locator("#lost")).ToHaveAttribute("hidden", ""))
}

func TestABundleThatStopsAnsweringIsReplaced(t *testing.T) {
	t.Parallel()
	proofpin, page := reviewSample(t)
	// Writing the document anew takes every listener away, and leaves the frame where it is.
	html := `<body style="padding:var(--pad)"><button onclick="document.open(); document.write('<i>Deaf</i>')">Stop</button>`
	proofpin.Agent().Call("propose_decision", rig.Args{"title": "Silent", "html": html, "controls": badgeControls})
	page.Press("Show")
	page.Styled(page.Bundle("body"), "padding-top", "4px")
	rig.Check(t, page.Bundle("button").Click())
	rig.Check(t, page.Bundle("i").WaitFor())
	slide(t, page, "Padding", "12")
	rig.Check(t, page.Bundle("button").WaitFor())
	page.Styled(page.Bundle("body"), "padding-top", "12px")
}

func TestOffLoopbackABundleNeedsItsOwnOrigin(t *testing.T) {
	t.Parallel()
	proofpin := rig.Serve(t, rig.Sample(t), "--listen", "0.0.0.0:0", "index.html")
	agent, proposal := proofpin.Agent(), rig.Args{"title": "Badge", "html": badgeBundle, "controls": badgeControls}
	rig.Contains(t, agent.Try("propose_decision", proposal).Text, "not on loopback", "--bundle-origin")
	agent.Call("propose_decision", rig.Args{"title": "Badge", "route": "/", "selector": ".badge", "controls": badgeControls})

	proofpin.Server.Kill()
	origin := []string{"--listen", "0.0.0.0:0", "--no-open", "--bundle-origin", "https://bundles.example.net"}
	rig.Contains(t, proofpin.Try(origin...).Stderr, "--bundle-credential-free")
	proofpin.Start(append(origin, "--bundle-credential-free")...)
	agent.Call("propose_decision", proposal)
	rig.Contains(t, proofpin.Client().Page("").Header.Get("Content-Security-Policy"), " https://bundles.example.net")
}
