package dump

import (
	"bytes"
	"cmp"
	"encoding/json"
	"encoding/xml"
	"errors"
	"io"
	"regexp"
	"strconv"
	"strings"

	"github.com/proofpin/proofpin/review"
)

const iosPrefix = "XCUIElementType"

var (
	errNotTree = review.Fail(review.Invalid, "dump_not_tree")
	corners    = regexp.MustCompile(`^\[(-?\d{1,10}),(-?\d{1,10})\]\[(-?\d{1,10}),(-?\d{1,10})\]$`)
)

// Tree reads an Android uiautomator dump, or Appium's page source for Android or iOS. It leaves out what is hidden.
// Only iOS gives the scene a size, in points. Android's bounds are in the pixels of its screenshots.
func Tree(file []byte) (scene review.Scene, err error) {
	if file, err = text(file); err != nil {
		return scene, err
	}
	// This is how WebDriver's GET /source answers.
	var answer struct{ Value string }
	if json.Unmarshal(file, &answer) == nil {
		file = []byte(answer.Value)
	}
	decoder := xml.NewDecoder(bytes.NewReader(file))
	// The text is UTF-8 by now, whatever its declaration says.
	decoder.CharsetReader = func(_ string, input io.Reader) (io.Reader, error) { return input, nil }
	for depth := 0; ; {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return scene, errNotTree
		}
		if err != nil {
			return scene, review.Fail(review.Invalid, "dump_damaged", "Cause", err)
		}
		switch token := token.(type) {
		case xml.StartElement:
			if depth++; depth == 1 && !isRoot(token.Name.Local) {
				return scene, errNotTree
			}
			if depth > review.MaxSceneElements+1 {
				return scene, review.ErrSceneTooLarge
			}
			line, _ := decoder.InputPos()
			if err := addNode(&scene, node(token), line); err != nil {
				return scene, err
			}
		case xml.EndElement:
			// uiautomator prints a line of its own after the root.
			if depth--; depth == 0 {
				return scene, nil
			}
		}
	}
}

func isRoot(name string) bool {
	return name == "hierarchy" || name == "displays" || name == "AppiumAUT" || name == iosPrefix+"Application"
}

func addNode(scene *review.Scene, n node, line int) error {
	var element review.SceneElement
	var ok bool
	switch {
	case strings.HasPrefix(n.Name.Local, iosPrefix):
		element, ok = n.ios()
	case n.Name.Local == "node" || n.Name.Local != "hierarchy" && n.get("class") != "":
		element, ok = n.android()
	default:
		return nil
	}
	if !ok {
		return review.Fail(review.Invalid, "dump_bounds_invalid", "Line", line)
	}
	if n.Name.Local == iosPrefix+"Application" && !scene.Sized() {
		scene.Width, scene.Height = element.Box().Width, element.Box().Height
	}
	if n.get("visible") == "false" || n.get("displayed") == "false" || n.get("visible-to-user") == "false" {
		return nil
	}
	if scene.Elements = append(scene.Elements, element); len(scene.Elements) > review.MaxSceneElements {
		return review.ErrSceneTooLarge
	}
	return nil
}

type node xml.StartElement

func (n node) get(name string) string {
	for _, attribute := range n.Attr {
		if attribute.Name.Local == name {
			return attribute.Value
		}
	}
	return ""
}

func (n node) android() (review.SceneElement, bool) {
	element := review.SceneElement{Source: review.FromUI, Type: n.get("class"), Text: n.get("content-desc"), ID: n.get("resource-id")}
	if n.get("password") != "true" {
		element.Text = cmp.Or(n.get("text"), element.Text)
	}
	bounds := strings.ReplaceAll(n.get("bounds"), " ", "")
	match := corners.FindStringSubmatch(bounds)
	if match == nil {
		return element, bounds == ""
	}
	box, _ := numbers(match[1:]...)
	// Android turns a box inside out when it has scrolled out of its parent.
	if box[2] >= box[0] && box[3] >= box[1] {
		element.Bounds = []float64{box[0], box[1], box[2] - box[0], box[3] - box[1]}
	}
	return element, true
}

func (n node) ios() (_ review.SceneElement, ok bool) {
	element := review.SceneElement{Source: review.FromUI, Type: n.Name.Local, Text: n.get("label"), ID: n.get("name")}
	switch value := n.get("value"); strings.TrimPrefix(element.Type, iosPrefix) {
	case "SecureTextField":
	case "TextField", "TextView", "SearchField":
		element.Text = cmp.Or(value, element.Text)
	default:
		element.Text = cmp.Or(element.Text, value)
	}
	// The name repeats the label when an element has no identifier.
	if element.ID == element.Text {
		element.ID = ""
	}
	if n.get("x")+n.get("y")+n.get("width")+n.get("height") == "" {
		return element, true
	}
	element.Bounds, ok = numbers(n.get("x"), n.get("y"), n.get("width"), n.get("height"))
	return element, ok
}

func numbers(texts ...string) ([]float64, bool) {
	values := make([]float64, len(texts))
	for i, text := range texts {
		var ok bool
		if values[i], ok = number(text); !ok {
			return nil, false
		}
	}
	return values, true
}

// number takes no infinity and no NaN, which JSON cannot hold.
func number(text string) (float64, bool) {
	value, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
	return value, err == nil && -1e19 < value && value < 1e19
}
