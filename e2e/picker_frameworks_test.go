package e2e

import (
	"fmt"
	"strconv"
	"strings"
	"testing"

	"github.com/proofpin/proofpin/e2e/rig"
)

func pickViteApp(t *testing.T, name string) picking {
	t.Helper()
	t.Parallel()
	folder, port := rig.CopyApp(t, name), rig.FreePort()
	rig.Vite(t, folder, port)
	return startPicking(t, rig.Device{}, folder, strconv.Itoa(port))
}

func (p picking) comesFrom(selector, component, place string) {
	p.t.Helper()
	p.Pick(selector)
	element := p.picked().Elements[0]
	if got := fmt.Sprintf("%s:%d", element.File, element.Line); element.Component != component || !strings.HasSuffix(got, place) {
		p.t.Errorf("%s comes from %s at %s, want %s at %s", selector, element.Component, got, component, place)
	}
	p.cancel()
}

func TestPickerNamesTheSourceInReact19(t *testing.T) {
	p := pickViteApp(t, "shop")
	p.comesFrom(".price >> nth=1", "Product", "src/App.jsx:14")
}

func TestPickerNamesTheSourceInReact18VueAndSvelte(t *testing.T) {
	p := pickViteApp(t, "frameworks")
	p.comesFrom(".settings", "Settings", "src/Settings.jsx:6")
	p.comesFrom(".badge", "Badge", "src/Badge.vue:0")
	p.comesFrom(".price", "Price", "src/Price.svelte:2")

	// A library's modal traps focus, and closes on a press outside it.
	p.click(".settings")
	p.Pick("[role=dialog] h2")
	p.picked()
	p.run(`document.querySelector("[role=dialog] input").focus()`)
	rig.Check(t, p.Keyboard().Type("Too small"))
	rig.Check(t, rig.Expect.Locator(p.Field("Comment")).ToHaveValue("Too small"))
	p.Save("Too small")
	rig.Check(t, p.App("[data-proofpin-marker]").Click())
	p.shows("[role=dialog]")
}
