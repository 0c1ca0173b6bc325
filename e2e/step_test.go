package e2e

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/proofpin/proofpin/e2e/rig"
	"github.com/proofpin/proofpin/review"
)

func dumpSample(name string) string { return rig.Repo("review", "dump", "testdata", name) }

func stepFile(t *testing.T, proofpin *rig.Proofpin, name string, content []byte) string {
	rig.Check(t, os.WriteFile(filepath.Join(proofpin.Folder, name), content, 0o600))
	return name
}

func recordStep(t *testing.T, proofpin *rig.Proofpin, args ...string) (record review.StepRecord) {
	t.Helper()
	rig.Check(t, json.Unmarshal([]byte(proofpin.Run(append([]string{"step", "--json"}, args...)...)), &record))
	return record
}

func pngURL(picture []byte) string {
	return "data:image/png;base64," + base64.StdEncoding.EncodeToString(picture)
}

func TestAddStepTakesWhatIsIncompleteAndRefusesWhatIsWrong(t *testing.T) {
	t.Parallel()
	proofpin := rig.Serve(t, rig.Sample(t), "index.html")
	person := proofpin.Client()
	local, remote := proofpin.Agent(), proofpin.HTTPAgent(person.Find(tokenPattern))
	picture := rig.PNG(200, 100)
	path := filepath.Join(proofpin.Folder, stepFile(t, proofpin, "shot.png", picture))
	button := rig.Args{"source": "ui", "type": "Button", "text": "<b>Pay</b>", "bounds": []int{1, 2, 30, 40}, "confidence": 0.5}
	scene := func(count int) rig.Args {
		return rig.Args{"width": 100, "height": 50, "elements": slices.Repeat([]rig.Args{button}, count)}
	}

	for want, arguments := range map[string]rig.Args{
		"A path works only through":   {"title": "x", "before": path},
		"after picture was refused":   {"title": "x", "before": pngURL(picture), "after": pngURL(picture[:len(picture)/2])},
		"not a PNG":                   {"title": "x", "before": pngURL([]byte("<svg/>"))},
		"not a whole data: URL":       {"title": "x", "before": "data:image/png;base64,?"},
		"at most 5000 elements":       {"title": "x", "scene": scene(review.MaxSceneElements + 1)},
		"element 1 must be ui, ocr":   {"title": "x", "scene": rig.Args{"elements": []rig.Args{{"source": "guess"}}}},
		`unknown field "screenshots"`: {"title": "x", "screenshots": 1},
	} {
		if answer := remote.Try("add_step", arguments); !answer.IsError || !strings.Contains(answer.Text, want) {
			t.Errorf("wanted %q, got %q", want, answer.Text)
		}
	}
	rig.Contains(t, local.Try("add_step", rig.Args{"title": "x", "after": "gone.png"}).Text, "nor a file", "gone.png")
	stepFile(t, proofpin, "huge.png", make([]byte, review.MaxImage+1))
	rig.Contains(t, local.Try("add_step", rig.Args{"title": "x", "after": "huge.png"}).Text, "huge.png is larger than the limit of 20 MiB")
	rig.Contains(t, person.Page("?tab=steps").Body, "No steps yet")

	whole := local.Call("add_step", rig.Args{"title": "Whole", "before": "shot.png", "after": pngURL(picture), "scene": scene(review.MaxSceneElements)})
	rig.Contains(t, whole.Text, "Recorded step 1.")
	_, imageID, _ := strings.Cut(strings.TrimSuffix(whole.Text, "."), "After: image ")
	if images := remote.Call("get_image", rig.Args{"image": imageID}).Images; images[0].Bounds().Dx() != 200 {
		t.Fatalf("get_image gave %v", images[0].Bounds())
	}

	for i, incomplete := range []rig.Args{
		{"action": rig.Args{"type": "tap", "x": 5}},
		{"action": rig.Args{"type": "swipe", "x": 5, "y": 5}},
		{"action": rig.Args{"type": "tap", "x": 5000, "y": 5}, "scene": nil},
		{"scene": rig.Args{"width": 100, "height": 50}},
		{"scene": rig.Args{"elements": []rig.Args{button, {}, {"bounds": []int{1}}}}},
	} {
		incomplete["title"], incomplete["before"] = "Incomplete", pngURL(picture)
		remote.Call("add_step", incomplete)
		_, card, _ := strings.Cut(person.Page("/tabs/steps").Body, fmt.Sprintf(`id="step-%d"`, i+2))
		frame := regexp.MustCompile(`data-frame="(\w+)"`).FindStringSubmatch(card)[1]
		page := person.Page("/frames/" + frame).Body
		rig.Contains(t, page, "step-details")
		rig.Lacks(t, page, "step-boxes", "step-gesture", "<b>Pay")
		if hasTree := strings.Contains(page, "UI tree"); hasTree != (i == 4) {
			t.Errorf("case %d: the UI tree shows: %t", i, hasTree)
		}
	}
	rig.Contains(t, proofpin.Run("step", "Bare", "--json"), `"ui_tree_results":[]`, `"ocr_results":[]`, `"number":7`)
}

func TestStepJoinsATreeAndWordsInOneSpace(t *testing.T) {
	t.Parallel()
	proofpin := rig.Serve(t, rig.Sample(t), "index.html")
	full, half := stepFile(t, proofpin, "full.png", rig.PNG(720, 1280)), stepFile(t, proofpin, "half.png", rig.PNG(360, 640))
	words, android := dumpSample("tesseract.tsv"), dumpSample("uiautomator.xml")
	for want, args := range map[string][]string{
		"{360 640} 4 [24 65 75 30]":    {"--before", full, "--ui", dumpSample("appium-ios.xml")},
		"{720 1280} 3 [48 130 150 60]": {"--after", full, "--ui", dumpSample("appium-android.xml")},
		"{720 1280} 5 [48 130 150 60]": {"--before", half, "--ui", android, "--size", "720x1280"},
		"{360 640} 0 [24 65 75 30]":    {"--before", half},
	} {
		record := recordStep(t, proofpin, append(args, "Look", "--ocr", words)...)
		if got := fmt.Sprint(record.Scene, len(record.UITreeResults), record.OCRResults[0].Bounds); got != want {
			t.Errorf("%v gave %s, not %s", args, got, want)
		}
	}
	for want, args := range map[string][]string{
		"--size WIDTHxHEIGHT":                       {"--before", half, "--ui", android},
		"tesseract.tsv: It is not a uiautomator":    {"--ui", words},
		"uiautomator.xml: It is not Tesseract's":    {"--ocr", android},
		"has another shape than the step's 100×100": {"--size", "100x100", "--ocr", words},
		"--tap takes two numbers":                   {"--tap", "5"},
		"gone.png: no such file":                    {"--before", "gone.png"},
	} {
		if result := proofpin.Try(append([]string{"step", "Look"}, args...)...); result.Code == 0 || !strings.Contains(result.Stderr, want) {
			t.Errorf("%v gave %+v, without %q", args, result, want)
		}
	}
	person := proofpin.Client()
	rig.Lacks(t, person.Page("?tab=steps").Body, `id="step-5"`)
	if answer := person.Submit("/delete", nil, nil); answer.Status >= 400 {
		t.Fatalf("a task with steps could not be deleted: %s", answer.Body)
	}
}
