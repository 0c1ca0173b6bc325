package review

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"strings"
	"testing"
)

// buttonLook returns the look of a button, after some edits.
func buttonLook(edits ...func(*Look)) *Look {
	box := Rect{Point{10, 10}, Size{60, 30}}
	look := &Look{
		Device: "desk", Theme: "light", Bounds: box, Areas: []Rect{box},
		Parts:  [][]Node{{{Label: "button", Text: "Pay", Box: &Rect{Size: box.Size}}}},
		Styles: []map[string]string{{"padding": "8px", "border": "1px solid red"}},
	}
	for _, edit := range edits {
		edit(look)
	}
	return look
}

func paintedPage(patch Rect) Image {
	pixels := image.NewGray(image.Rect(0, 0, 100, 100))
	area := image.Rect(int(patch.X), int(patch.Y), int(patch.X+patch.Width), int(patch.Y+patch.Height))
	draw.Draw(pixels, area, image.NewUniform(color.White), image.Point{}, draw.Src)
	var encoded bytes.Buffer
	_ = png.Encode(&encoded, pixels)
	picture, _ := NewImage(encoded.Bytes())
	return picture
}

func TestVerdicts(t *testing.T) {
	padded := func(l *Look) { l.Styles[0]["padding"] = "9px" }
	moved := func(l *Look) { l.Bounds.Y += 20.3 }
	counted := func(l *Look) { l.Parts[0][0].Text = "Pay for 0" }
	onPhone := func(l *Look) {
		l.Device, l.Parts[0][0].Box.Width, l.Styles[0]["border"] = "phone", 63, "0.761905px solid red"
	}
	typed := func(l *Look) { l.FilledIn, l.Parts[0][0].Text = true, "Pa" }
	inside, beside := Rect{Point{20, 20}, Size{4, 4}}, Rect{Point{72, 10}, Size{20, 20}}
	for name, c := range map[string]struct {
		baseline Baseline
		sighting Sighting
		patch    Rect
		source   CheckSource
		want     Verdict
	}{
		"no edit":                  {sighting: Sighting{Look: buttonLook()}, want: Unchanged},
		"a pixel of padding":       {sighting: Sighting{Look: buttonLook(padded)}, want: Changed},
		"a cursor never read":      {sighting: Sighting{Look: buttonLook(func(l *Look) { l.Styles[0]["cursor"] = "auto" })}, want: Unchanged},
		"only moved":               {sighting: Sighting{Look: buttonLook(moved)}, patch: inside, want: Unchanged},
		"painted inside":           {sighting: Sighting{Look: buttonLook()}, patch: inside, want: Changed},
		"painted beside":           {sighting: Sighting{Look: buttonLook()}, patch: beside, want: Unchanged},
		"a spinner inside":         {sighting: Sighting{Look: buttonLook(func(l *Look) { l.Restless = []Rect{inside} })}, patch: inside, want: Unchanged},
		"another device":           {sighting: Sighting{Look: buttonLook(onPhone)}, patch: inside, want: Unchanged},
		"padded, on another":       {sighting: Sighting{Look: buttonLook(onPhone, padded)}, want: Changed},
		"another scheme":           {sighting: Sighting{Look: buttonLook(func(l *Look) { l.Dark = true })}, want: NotChecked},
		"a style out of range":     {sighting: Sighting{Look: buttonLook(func(l *Look) { l.Parts[0][0].Style = 9 })}, want: Changed},
		"removed":                  {baseline: Baseline{Reach: ByLoading}, sighting: Sighting{Vacant: true}, want: Gone},
		"not recognised":           {baseline: Baseline{Reach: ByLoading}, want: NotChecked},
		"of unknown reach":         {sighting: Sighting{Vacant: true}, want: NotChecked},
		"in a closed dialog":       {baseline: Baseline{Reach: Enclosed}, sighting: Sighting{Vacant: true}, source: FromPerson, want: NotChecked},
		"out of an open dialog":    {baseline: Baseline{Reach: Enclosed}, sighting: Sighting{Vacant: true, Surrounded: true}, source: FromPerson, want: Gone},
		"an error not raised":      {baseline: Baseline{Reach: ByActing}, sighting: Sighting{Vacant: true, Surrounded: true}, source: FromPerson, want: NotChecked},
		"a field being typed in":   {sighting: Sighting{Look: buttonLook(typed)}, source: FromPreview, want: NotChecked},
		"typed in and padded":      {sighting: Sighting{Look: buttonLook(typed, padded)}, source: FromPreview, want: Changed},
		"typed in, by Check now":   {sighting: Sighting{Look: buttonLook(typed)}, source: FromPerson, want: Changed},
		"the app's own dark theme": {sighting: Sighting{Look: buttonLook(func(l *Look) { l.Theme = "dark" })}, want: NotChecked},
		"an emptied cart":          {baseline: Baseline{Reach: Altered, Loaded: buttonLook(counted)}, sighting: Sighting{Look: buttonLook(counted)}, want: NotChecked},
		"emptied and padded":       {baseline: Baseline{Reach: Altered, Loaded: buttonLook(counted)}, sighting: Sighting{Look: buttonLook(counted, padded)}, want: Changed},
	} {
		clip := Rect{Size: Size{100, 100}}
		c.baseline.Seen, c.sighting.Clip = buttonLook(), clip
		if c.source == "" {
			c.source = FromLoad
		}
		before := &View{Look: *buttonLook(), Clip: clip, Picture: paintedPage(Rect{})}
		trial := Trial{Baseline: c.baseline, Before: before, Sighting: c.sighting, Picture: paintedPage(c.patch), Source: c.source}
		if got := trial.Finding(); got.Verdict != c.want {
			t.Errorf("%s: got %+v, want %s", name, got, c.want)
		}
	}
}

func TestADecisionIsCheckedValueByValue(t *testing.T) {
	agreement := &Agreement{Values: []AgreedValue{{Property: "color", Old: "red", New: "#00f"}, {Property: "gap", Old: "4px", New: "8px"}}}
	values := []ComputedValue{{Actual: "blue", Old: "red", Agreed: "blue"}, {Actual: "4px", Old: "4px", Agreed: "8px"}}
	finding := Trial{Anchor: Anchor{Agreement: agreement}, Sighting: Sighting{Look: buttonLook(), Values: values}}.Finding()
	if finding.Verdict != Changed || !finding.Values[0].Met || finding.Values[1].Met || (Proof{Finding: finding}).LooksDone() {
		t.Errorf("got %+v", finding)
	}
}

func TestALongTextIsCutToItsChange(t *testing.T) {
	start := strings.Repeat("many words ", 40)
	old, now := excerpts(start+"somthing "+start, start+"something "+start)
	if !strings.Contains(old, "somthing") || !strings.Contains(now, "something") || len(old) > 2*shownLength {
		t.Errorf("got %q and %q", old, now)
	}
}

func TestAShadowIsNamedWithoutItsTransparentLayers(t *testing.T) {
	const shadow = "rgba(0, 0, 0, 0.05) 0px 1px 2px 0px"
	found := differences(*buttonLook(), *buttonLook(func(l *Look) {
		l.Styles[0]["box-shadow"] = strings.Repeat("rgba(0, 0, 0, 0) 0px 0px 0px 0px, ", 4) + shadow
	}))
	if len(found) != 1 || found[0].New != shadow {
		t.Errorf("got %+v", found)
	}
}

func FuzzSighting(f *testing.F) {
	f.Add(`{"look":{"device":"desk","parts":[[{"text":"Pay","style":3}],[]],"areas":[{"x":-1e300,"width":1e308,"height":9}]},"clip":{"width":100}}`)
	f.Add(`{"vacant":true}`)
	picture := paintedPage(Rect{})
	f.Fuzz(func(t *testing.T, encoded string) {
		sighting, err := ParseReport[Sighting](encoded)
		if err != nil || sighting.Look == nil {
			return
		}
		// A page writes both sides of a comparison.
		before := &View{Look: *sighting.Look, Clip: sighting.Clip, Picture: picture}
		trial := Trial{Baseline: Baseline{Seen: sighting.Look}, Before: before, Sighting: sighting, Picture: picture}
		if verdict := trial.Finding().Verdict; verdict != Unchanged && sighting.Obstacle == "" {
			t.Errorf("a look is %s from itself", verdict)
		}
	})
}
