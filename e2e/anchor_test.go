package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/proofpin/proofpin/e2e/rig"
)

// marks waits until the only marker sits on the top right corner of a button, or of another element's text.
func (p picking) marks(selector string) {
	p.t.Helper()
	p.until(fmt.Sprintf(`(() => {
		const marker = document.querySelector("[data-proofpin]")?.shadowRoot.querySelector("button")?.getBoundingClientRect();
		const element = document.querySelector(%q), text = new Range();
		if (!element) return false;
		text.selectNodeContents(element);
		const target = (element.matches("button") ? element : text).getBoundingClientRect();
		return !!marker && Math.abs(marker.left - target.right) < 8 && Math.abs(marker.bottom - target.top) < 8;
	})()`, selector))
}

func TestAnchorFollowsEditsAndNeverMovesToATwin(t *testing.T) {
	p := pickWidgets(t, rig.Device{})
	p.Note("li:nth-child(2) button", "Make it red")
	p.marks("li:nth-child(2) button")
	p.run(`scrollBy(0, 120)`)
	p.marks("li:nth-child(2) button")

	p.run(`() => {
		const old = document.querySelector("#list"), list = old.cloneNode(true), wrapper = document.createElement("section");
		list.prepend(list.children[1]);
		list.querySelector("button").className = "danger";
		wrapper.append(list);
		old.replaceWith(wrapper);
	}`)
	p.marks("li:nth-child(1) button")

	p.run(`document.querySelector("li").remove()`)
	p.lacks("[data-proofpin]")
	rig.Eventually(t, "the chrome hears that the target is gone", func() bool {
		return rig.Must(p.Evaluate(`told.placed.gone.length === 1`)) == true
	})
}

func TestAnchorKnowsItsPage(t *testing.T) {
	p := pickWidgets(t, rig.Device{})
	p.Note("#plain", "Make it larger")
	for _, step := range [][2]string{{"#/cart", "?_=1700000000"}, {"?step=2", "?t=1700000000000#care"}} {
		p.run(fmt.Sprintf(`history.pushState(null, "", location.pathname + %q)`, step[0]))
		p.lacks("[data-proofpin]")
		p.run(fmt.Sprintf(`history.pushState(null, "", location.pathname + %q)`, step[1]))
		p.marks("#plain")
	}
}

func TestAnchorOfTextOutlivesItsElement(t *testing.T) {
	p := pickWidgets(t, rig.Device{})
	p.run(`getSelection().selectAllChildren(document.querySelector("#story b"))`)
	p.Press("Text")
	p.picked()
	p.Save("Say glaze firing")
	p.run(`() => {
		const em = Object.assign(document.createElement("em"), {textContent: "second firing"});
		document.querySelector("#story b").replaceWith(em);
		document.querySelector("#care").prepend("No second firing. ");
		document.querySelector("#story").prepend("Our ");
	}`)
	p.marks("#story em")
}

func TestAnchorIsRevealedFromAnotherPage(t *testing.T) {
	p := pickWidgets(t, rig.Device{})
	p.Note("h1", "Make it smaller")
	p.marks("h1")
	for _, away := range []string{`scrollTo(0, 900)`, `location.assign("inner.html")`} {
		p.run(away)
		rig.Check(t, rig.Expect.Locator(p.App("[data-proofpin-marker]")).ToBeHidden())
		rig.Check(t, p.Locator("#pending [data-jump]").Click())
		p.shows("[data-proofpin] .flash")
		p.marks("h1")
		p.lacks("[data-proofpin] .flash")
	}
}

func TestAnchorOutlivesAHotReload(t *testing.T) {
	t.Parallel()
	folder, port := rig.CopyApp(t, "shop"), rig.FreePort()
	rig.Vite(t, folder, port)
	p := startPicking(t, rig.Device{}, folder, strconv.Itoa(port))
	p.Note(".product:nth-child(2) button", "Just say Buy")
	p.run(`window.sameDocument = true`)
	edit := func(pairs ...string) {
		file := filepath.Join(folder, "src", "App.jsx")
		edited := strings.NewReplacer(pairs...).Replace(string(rig.Must(os.ReadFile(file))))
		rig.Check(t, os.WriteFile(file, []byte(edited), 0o644))
	}

	edit("<button ", `<footer><button className="buy" `, "Add {name}", "Buy", "</button>", "</button></footer>")
	p.marks(".product:nth-child(2) .buy")
	edit(`{ name: "Linen apron", price: 42 },`, "")
	p.Count(p.App(".product"), 2)
	p.lacks("[data-proofpin-marker]")
	p.want(p.run(`window.sameDocument`), true)
}
