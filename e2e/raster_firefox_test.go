package e2e

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"github.com/proofpin/proofpin/e2e/rig"
)

type bidiObject = map[string]any

// rasterFirefox is one tab of Debian's Firefox, driven over WebDriver BiDi.
type rasterFirefox struct {
	t      *testing.T
	socket *websocket.Conn
	tab    string
	sent   int
}

func startRasterFirefox(t *testing.T) *rasterFirefox {
	// Firefox's own calls home end at this proxy. It never sends loopback requests there.
	refuse := httptest.NewServer(http.NotFoundHandler())
	t.Cleanup(refuse.Close)
	profile, port := t.TempDir(), rig.FreePort()
	preferences := `user_pref("network.proxy.type", 1); user_pref("network.proxy.failover_direct", false);`
	for _, scheme := range []string{"http", "ssl"} {
		preferences += fmt.Sprintf(`user_pref("network.proxy.%[1]s", "127.0.0.1"); user_pref("network.proxy.%[1]s_port", %s);`,
			scheme, rig.Must(url.Parse(refuse.URL)).Port())
	}
	rig.Check(t, os.WriteFile(filepath.Join(profile, "user.js"), []byte(preferences), 0o600))
	program := rig.Program(t, "firefox-esr", "firefox-esr")
	rig.Start(t, exec.Command(program, "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port", strconv.Itoa(port)))

	firefox := &rasterFirefox{t: t}
	rig.Eventually(t, "Firefox listens", func() bool {
		var err error
		firefox.socket, _, err = websocket.Dial(t.Context(), fmt.Sprintf("ws://127.0.0.1:%d/session", port), nil) //nolint:bodyclose // Dial closes it.
		return err == nil
	})
	t.Cleanup(func() { _ = firefox.socket.CloseNow() })
	firefox.socket.SetReadLimit(-1)
	firefox.call("session.new", bidiObject{"capabilities": bidiObject{}})
	firefox.tab = firefox.call("browsingContext.create", bidiObject{"type": "tab"})["context"].(string)
	return firefox
}

func (f *rasterFirefox) call(method string, params bidiObject) bidiObject {
	f.sent++
	rig.Check(f.t, wsjson.Write(f.t.Context(), f.socket, bidiObject{"id": f.sent, "method": method, "params": params}))
	var answer struct {
		Message string
		Result  bidiObject
	}
	rig.Check(f.t, wsjson.Read(f.t.Context(), f.socket, &answer))
	if answer.Result == nil || answer.Result["type"] == "exception" {
		panic(fmt.Sprint(method, ": ", answer))
	}
	return answer.Result
}

// evaluate calls a function in the tab, and passes its argument and result as JSON.
func (f *rasterFirefox) evaluate(function string, argument any) (result bidiObject) {
	expression := fmt.Sprintf("(%s)(%s).then((result) => JSON.stringify(result ?? {}))", function, rig.Must(json.Marshal(argument)))
	answer := f.call("script.evaluate", bidiObject{"expression": expression, "target": bidiObject{"context": f.tab}, "awaitPromise": true})
	rig.Check(f.t, json.Unmarshal([]byte(answer["result"].(bidiObject)["value"].(string)), &result))
	return result
}

func TestRasterInFirefox(t *testing.T) {
	origin, _ := rasterSite(t)
	firefox := startRasterFirefox(t)
	firefox.call("script.addPreloadScript", bidiObject{"functionDeclaration": "() => " + rig.WatchPageScript()})
	firefox.call("browsingContext.setViewport", bidiObject{"context": firefox.tab, "devicePixelRatio": 2, "viewport": bidiObject{"width": 800, "height": 600}})
	for _, fixture := range rasterFixtures {
		t.Run(fixture, func(t *testing.T) {
			firefox.call("browsingContext.navigate", bidiObject{"context": firefox.tab, "url": origin + "/" + fixture + ".html", "wait": "complete"})
			firefox.evaluate(rasterSettle, nil)
			clip := rasterClip(rasterView)
			got := readRasterResult(firefox.evaluate(rasterDraw, clip))
			clip["type"] = "box"
			shot := firefox.call("browsingContext.captureScreenshot", bidiObject{"context": firefox.tab, "clip": clip})
			got.expectLike(t, rig.Base64Picture(shot["data"].(string)))
		})
	}

	firefox.call("browsingContext.navigate", bidiObject{"context": firefox.tab, "url": origin + "/dark.html", "wait": "complete"})
	firefox.evaluate(`async () => { document.body.insertAdjacentHTML("beforeend", "<input type=range>") }`, nil)
	if !readRasterResult(firefox.evaluate(rasterDraw, rasterClip(rasterView))).slow {
		t.Error("Firefox leaves a slider out of an image, but the fallback did not run")
	}
}
