package dump

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/proofpin/proofpin/review"
)

type reader = func([]byte) (review.Scene, error)

var samples = []struct {
	file string
	read reader
	want string
}{
	{"uiautomator.xml", Tree, `0×0
android.widget.FrameLayout|||[0 0 720 1232]
android.widget.TextView|Café & plants|com.example.shop:id/title|[48 120 624 80]
android.widget.LinearLayout||com.example.shop:id/form|[48 400 624 400]
android.widget.EditText|Password|com.example.shop:id/password|[48 400 624 100]
android.widget.Button|Sign in|com.example.shop:id/submit|[48 700 624 100]`},
	{"appium-android.xml", Tree, `0×0
android.widget.FrameLayout|||[0 0 720 1232]
android.widget.ImageButton|Zurück||[0 48 96 96]
android.widget.Button|Sign in|com.example.shop:id/submit|[48 700 624 100]`},
	{"appium-ios.xml", Tree, `360×640
XCUIElementTypeApplication|Shop||[0 0 360 640]
XCUIElementTypeTextField|Café|search|[24 60 312 40]
XCUIElementTypeSecureTextField|Password|password|[24 200 312 50]
XCUIElementTypeButton|Sign in||[24 350 312 50]`},
	{"tesseract.tsv", OCR, `720×1280
word|Café||[48 130 150 60]|0.9606
word|"plants||[220 130 200 60]|0.415
word|1,200||[300 730 120 40]|0.9125`},
}

func sample(t testing.TB, name string) string {
	content, err := os.ReadFile("testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}

func show(scene review.Scene) string {
	lines := []string{spell(scene.Size())}
	for _, element := range scene.Elements {
		line := fmt.Sprintf("%s|%s|%s|%v", element.Type, element.Text, element.ID, element.Bounds)
		if element.Confidence != nil {
			line += fmt.Sprint("|", *element.Confidence)
		}
		lines = append(lines, line)
	}
	return strings.Join(lines, "\n")
}

func keyOf(err error) string {
	if failure, ok := errors.AsType[*review.Error](err); ok {
		return failure.Key
	}
	return fmt.Sprint(err)
}

func TestEachFormatReadsAlikeHoweverItWasSaved(t *testing.T) {
	for _, test := range samples {
		clean := sample(t, test.file)
		wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
		forms := map[string]string{
			"clean": clean, "BOM": "\uFEFF" + clean, "UTF-16": wide, "CRLF": strings.ReplaceAll(clean, "\n", "\r\n"),
			"after a warning": "Estimating resolution as 300\n" + clean,
		}
		if strings.HasSuffix(test.file, ".xml") {
			answer, _ := json.Marshal(map[string]string{"value": clean})
			forms["WebDriver's answer"], forms["from adb exec-out"] = string(answer), clean+"UI hierchary dumped to: /dev/tty\n"
		} else {
			forms["trimmed"], forms["decimal comma"] = strings.ReplaceAll(clean, "\t\n", "\n"), strings.ReplaceAll(clean, ".", ",")
		}
		for name, form := range forms {
			if scene, err := test.read([]byte(form)); err != nil || show(scene) != test.want {
				t.Errorf("%s, %s: %v\n%s", test.file, name, err, show(scene))
			}
		}
	}
}

func TestWhatCannotBeReadIsRefusedByItsCause(t *testing.T) {
	tree, words := sample(t, "uiautomator.xml"), sample(t, "tesseract.tsv")
	nodes := func(count int) string {
		return "<hierarchy>" + strings.Repeat(`<node bounds="[0,0][1,1]"/>`, count) + "</hierarchy>"
	}
	for i, test := range []struct {
		read       reader
		file, want string
	}{
		{Tree, "ERROR: could not get idle state.", "dump_not_tree"},
		{Tree, "<html><body/></html>", "dump_not_tree"},
		{Tree, tree[:len(tree)/2], "dump_damaged"},
		{Tree, strings.Replace(tree, "[48,120]", "[48]", 1), "dump_bounds_invalid"},
		{Tree, strings.Replace(tree, "é", "\xe9", 1), "dump_not_text"},
		{Tree, nodes(review.MaxSceneElements), "<nil>"},
		{Tree, nodes(review.MaxSceneElements + 1), "scene_too_many_elements"},
		{OCR, "Café plants\n", "dump_not_tsv"},
		{OCR, words[:len(words)-20], "dump_row_length"},
		{OCR, strings.Replace(words, "1280", "1.000", 1), "dump_row_invalid"},
		{OCR, strings.Replace(words, "41.5", "NaN", 1), "dump_row_invalid"},
		{OCR, words + "1\t2\t0\t0\t0\t0\t0\t0\t720\t1280\t-1\t\n", "dump_pages"},
		{OCR, words + strings.Repeat("5\t1\t1\t1\t1\t1\t0\t0\t9\t9\t90\ta\n", review.MaxSceneElements), "scene_too_many_elements"},
		{JSON, `{"nodes":[]}`, "dump_not_scene"},
	} {
		if _, err := test.read([]byte(test.file)); keyOf(err) != test.want {
			t.Errorf("case %d: got %v, want %s", i, err, test.want)
		}
	}
}

func TestPixelsAreScaledToPointsButNeverStretched(t *testing.T) {
	points, _ := Tree([]byte(sample(t, "appium-ios.xml")))
	pixels, _ := OCR([]byte(sample(t, "tesseract.tsv")))
	if both, err := Add(points, pixels); err != nil || !strings.Contains(show(both), "word|Café||[24 65 75 30]") {
		t.Errorf("%v\n%s", err, show(both))
	}
	pixels.Height = 720
	if _, err := Add(points, pixels); keyOf(err) != "dump_shape_differs" {
		t.Errorf("a crop gave %v", err)
	}
}

// FuzzReaders holds that a file is refused by name, or gives a scene that can be sent.
func FuzzReaders(f *testing.F) {
	for _, test := range samples {
		f.Add([]byte(sample(f, test.file)))
	}
	f.Add([]byte(`{"width":1,"height":2,"elements":[{"bounds":[0,0,1,1]}]}`))
	f.Fuzz(func(t *testing.T, file []byte) {
		for _, read := range []reader{Tree, OCR, JSON} {
			scene, err := read(file)
			if err == nil {
				_, err = json.Marshal(scene)
			}
			if err != nil && review.CodeOf(err) == review.Internal {
				t.Fatal(err)
			}
		}
	})
}
