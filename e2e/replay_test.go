package e2e

import (
	"encoding/json"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"regexp"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/mxschmitt/playwright-go"

	"github.com/proofpin/proofpin/e2e/rig"
)

// pointedAt is what the resolver made of a click.
type pointedAt struct {
	Selector, Role, Name, Text string
	Bounds                     struct{ X, Y, Width, Height float64 }
}

// resolvedBy returns the element that the page tells the chrome about when point has run, and drops the draft.
func resolvedBy(t *testing.T, review rig.Review, point func()) (element pointedAt) {
	t.Helper()
	rig.Must(review.Evaluate(`() => addEventListener("message", ({data}) => {
		if (data.type === "picked") window.picked = JSON.stringify(data.body.anchor.elements[0]) })`))
	point()
	rig.Check(t, json.Unmarshal([]byte(rig.Must(review.Evaluate("picked")).(string)), &element))
	review.Focused(review.Field("Comment"))
	review.Keys("Escape")
	return element
}

func TestReplayOfARealAppResolvesAsTheLivePageDoes(t *testing.T) {
	t.Parallel()
	port := rig.FreePort()
	rig.Vite(t, rig.CopyApp(t, "shop"), port)
	address := fmt.Sprintf("http://localhost:%d/", port)
	targets := []string{"h1", ".product:nth-child(2) button", ".product:nth-child(3) .price", "nav a:last-child"}

	live := rig.Serve(t, t.TempDir(), address).Open(rig.Device{})
	var want []pointedAt
	for _, target := range targets {
		want = append(want, resolvedBy(t, live, func() { live.Pick(target) }))
	}
	stage := rig.Must(live.Locator("#preview").BoundingBox())
	viewport := &playwright.Size{Width: int(stage.Width + 0.5), Height: int(stage.Height + 0.5)}

	for major, device := range map[int]rig.Device{1: {}, 2: rig.Phone()} {
		t.Run(fmt.Sprint("rrweb ", major), func(t *testing.T) {
			shop := rig.Visit(t, rig.NewPage(t, rig.Device{Viewport: viewport}), address)
			shop.Sees("Kitchen goods")
			events := rig.Record(t, shop.Page, major)
			shop.Press("Add Linen apron")
			rig.Check(t, shop.Role("link", "Cart (1)").Click())
			shop.Count(shop.Locator(".product"), 0)

			proofpin := rig.Play(t, "shop.json", events())
			player := proofpin.Open(device).Player()
			for i, element := range want {
				x, y := element.Bounds.X+element.Bounds.Width/2, element.Bounds.Y+element.Bounds.Height/2
				if got := resolvedBy(t, player.Review, func() { player.Point(x, y) }); got != element {
					t.Errorf("%s is %+v live, and %+v replayed", targets[i], element, got)
				}
			}

			// By keyboard: to the end, back a step and forward again, then pick.
			rig.Check(t, player.Slider().Press("End"))
			player.Count(player.Replayed(".product"), 0)
			player.Keys(",", ",")
			player.Count(player.Replayed(".product"), 3)
			player.Keys("Home", "k")
			player.Count(player.Replayed(".product"), 0)
			player.Holds(player.Slider(), rig.Must(player.Slider().GetAttribute("max")))
			player.Keys("e")
			rig.Check(t, rig.Expect.Locator(player.Locator("#hint")).Not().ToBeEmpty())
			rig.Must(player.Inside().WaitForFunction("() => document.adoptedStyleSheets.length > 1", nil))
			player.Keys("Tab", "Enter")
			player.AwaitDraft()
			player.Chip("link · “Products”")
			player.Save("This link should look inactive")

			player.Seek(0)
			player.Count(player.Replayed(".product"), 3)
			rig.Visit(t, player.Page, proofpin.Origin+rig.Must(player.Locator("#pending [data-jump]").GetAttribute("href")))
			player.Player().Count(player.App("[data-proofpin-marker]"), 1)
			player.Count(player.Replayed(".product"), 0)

			client := proofpin.Client()
			client.Send("", client.Find(`id="pending-([^"]+)"\s+class="note"`))
			rig.Contains(t, proofpin.Run("wait"), "in a recording", "recorded page: "+address, "click button “Add Linen apron”", "click a “Cart (1)”", "role: link")
		})
	}
}

func TestReplayKeepsMaskedTextMaskedAndAsksAboutABox(t *testing.T) {
	t.Parallel()
	site := httptest.NewServer(http.FileServer(http.Dir(rig.Desk(t))))
	defer site.Close()
	desk := rig.Visit(t, rig.NewPage(t, rig.Device{}), site.URL)
	events := rig.Record(t, desk.Page, 2)
	rig.Check(t, desk.Locator("#password").Fill("hunter2"))
	proofpin := rig.Play(t, "desk.json", `{"events":`+events()+`}`)
	player := proofpin.Open(rig.Device{}).Player()
	rig.Check(t, player.Slider().Press("End"))
	player.Holds(player.Replayed("#password"), "*******")

	player.PointAt(".save span")
	player.Chip(`[data-testid="actions"] span`)
	player.Save("Call this Submit")
	player.PointAt(".rr-mask")
	player.Chip(`[data-testid="customer"] · “**** **** ****”`)
	player.Save("Why is this here?")
	player.Send("")
	message := proofpin.Run("wait")
	rig.Contains(t, message, "**** **** ****", "edit input#password")
	rig.Lacks(t, message, "4242", "hunter2")

	player.Drag(20, 20, 420, 220)
	player.Chip("400 × 200")
	rig.Check(t, player.Field("Comment").Fill("Is this cramped?"))
	player.Press("Ask about this")
	asked := player.Locator("[data-marker]").Filter(playwright.LocatorFilterOptions{HasText: "Is this cramped?"})
	rig.Check(t, rig.Expect.Locator(asked.Locator("img")).ToBeVisible())
	rig.Check(t, rig.Expect.Locator(asked.Locator("[data-jump]")).ToContainText(regexp.MustCompile(`0:0\d\.\d\d · main`)))
}

func TestReplayRunsNoScriptAndReachesNoNetwork(t *testing.T) {
	t.Parallel()
	var connections atomic.Int32
	outside := httptest.NewUnstartedServer(http.NotFoundHandler())
	outside.Config.ConnState = func(net.Conn, http.ConnState) { connections.Add(1) }
	outside.Start()
	defer outside.Close()

	id := 10
	element := func(tag, attributes string, children ...string) string {
		id++
		return fmt.Sprintf(`{"type":2,"id":%d,"tagName":%q,"attributes":{%s},"childNodes":[%s]}`, id, tag, attributes, strings.Join(children, ","))
	}
	text := func(content string) string {
		id++
		return fmt.Sprintf(`{"type":3,"id":%d,"textContent":%q}`, id, content)
	}
	const run = "parent.ran = true"
	page := element("html", "",
		element("head", "",
			element("link", `"rel":"stylesheet","href":"URL/a.css"`), // 11, which a later event changes
			element("LINK", `"REL":"preconnect","href":"URL"`),
			element("link", `"rel":"prefetch","href":"URL/b"`),
			element("meta", `"http-equiv":"refresh","content":"0;url=URL/c"`),
			element("style", "", text(`@import "URL/d.css"; @font-face{font-family:f;src:url(URL/e)} body{font-family:f;background:url(URL/f)}`))),
		element("body", "",
			element("a", `"href":"URL/g","ping":"URL/h","style":"display:block;height:80px"`, text("A link")),
			element("SCRIPT", "", text(run)),
			element("img", `"src":"URL/i.png","onerror":"`+run+`"`),
			element("video", `"src":"URL/j.mp4","poster":"URL/k.png"`),
			element("object", `"data":"URL/l"`),
			element("iframe", `"src":"URL/m"`),
			element("iframe", `"srcdoc":"<link rel=preconnect href=URL><script>parent.`+run+`</script>"`)))
	recording := `{"type":4,"timestamp":1000,"data":{"href":"URL/","width":800,"height":600}}
{"type":2,"timestamp":1001,"data":{"node":{"type":0,"id":1,"childNodes":[` + page + `]},"initialOffset":{"top":0,"left":0}}}
{"type":3,"timestamp":1100,"data":{"source":0,"adds":[],"removes":[],"texts":[],"attributes":[{"id":11,"attributes":{"rel":"preconnect"}}]}}
{"type":3,"timestamp":1200,"data":{"source":10,"family":"g","fontSource":"url(URL/n)","buffer":false}}`

	proofpin := rig.Play(t, "hostile.jsonl", strings.ReplaceAll(recording, "URL", outside.URL))
	player := proofpin.Open(rig.Device{}).Player()
	player.Press("Play")
	player.Holds(player.Slider(), "199")
	player.Point(40, 40)
	player.Chip("link · “A link”")
	rig.Check(t, rig.Expect.Locator(player.Locator("#draft [data-picture] p")).ToContainText("img"))
	player.Save("The picture was drawn without the network too")

	if rig.Must(player.Inside().Evaluate("origin")) == proofpin.Origin {
		t.Error("the replay is on the chrome's origin")
	}
	if rig.Must(player.Inside().Evaluate("'ran' in window")) != false || connections.Load() > 0 {
		t.Errorf("the recording ran a script or made a connection (%d)", connections.Load())
	}
}
