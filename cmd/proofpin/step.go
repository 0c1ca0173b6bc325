package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/proofpin/proofpin/agents/mcp"
	"github.com/proofpin/proofpin/review"
	"github.com/proofpin/proofpin/review/dump"
	"github.com/proofpin/proofpin/views"
)

type stepCommand struct {
	Title  []string    `arg:"" help:"What was done."`
	Before string      `placeholder:"FILE" help:"The screenshot before the action."`
	After  string      `placeholder:"FILE" help:"The screenshot after it."`
	Tap    coordinates `xor:"action" placeholder:"X,Y" help:"Where the screen was tapped."`
	Swipe  coordinates `xor:"action" placeholder:"X,Y,X,Y" help:"Where a swipe started and ended."`
	Action string      `xor:"action" placeholder:"TYPE" help:"Another type of action, such as type or navigate."`
	Text   string      `help:"The action's text."`
	UI     string      `name:"ui" placeholder:"FILE" help:"A uiautomator dump or an Appium page source, of the first screenshot."`
	OCR    string      `name:"ocr" placeholder:"FILE" help:"Tesseract's TSV, of the first screenshot."`
	Scene  string      `placeholder:"FILE" help:"A scene in JSON, as add_step takes it."`
	Size   coordinates `placeholder:"WxH" help:"The screen's size in the units of --tap, --swipe and --ui, if the screenshot was scaled."`
	toolFlags
}

// coordinates are numbers with commas, spaces or an x between them.
type coordinates []float64

func (c *coordinates) UnmarshalText(text []byte) error {
	for _, part := range strings.FieldsFunc(string(text), func(r rune) bool { return strings.ContainsRune(", xX×", r) }) {
		value, err := strconv.ParseFloat(part, 64)
		if err != nil || math.IsNaN(value) || math.IsInf(value, 0) {
			return fmt.Errorf("%q is not a number", part)
		}
		*c = append(*c, value)
	}
	return nil
}

func (s stepCommand) Validate() error {
	switch {
	case s.Tap != nil && len(s.Tap) != 2:
		return errors.New("--tap takes two numbers, such as 540,1200")
	case s.Swipe != nil && len(s.Swipe) != 4:
		return errors.New("--swipe takes four numbers, such as 540,1600,540,400")
	case s.Size != nil && (len(s.Size) != 2 || min(s.Size[0], s.Size[1]) <= 0):
		return errors.New("--size takes a width and a height, such as 1080x2400")
	case s.Text != "" && s.action().Type == "":
		return errors.New("--text needs --action, --tap or --swipe")
	}
	return nil
}

func (s stepCommand) Run(ctx context.Context, db database) error {
	arguments := map[string]any{"title": strings.Join(s.Title, " "), "action": s.action()}
	var subject review.Size
	for _, side := range []struct{ field, path string }{{"after", s.After}, {"before", s.Before}} {
		if side.path == "" {
			continue
		}
		picture, err := mcp.ReadFile(side.path, review.MaxImage)
		if err != nil {
			return err
		}
		// The server checks the picture, and says what is wrong with it.
		arguments[side.field], subject = mcp.DataURL(picture), review.SizeOf(picture)
	}
	scene, err := s.scene(subject)
	if err != nil {
		return err
	}
	arguments["scene"] = scene
	return s.run(ctx, db, "add_step", arguments)
}

func (s stepCommand) action() review.Action {
	switch {
	case s.Tap != nil:
		return review.Action{Type: review.Tap, X: &s.Tap[0], Y: &s.Tap[1], Text: s.Text}
	case s.Swipe != nil:
		return review.Action{Type: review.Swipe, X: &s.Swipe[0], Y: &s.Swipe[1], ToX: &s.Swipe[2], ToY: &s.Swipe[3], Text: s.Text}
	default:
		return review.Action{Type: s.Action, Text: s.Text}
	}
}

// scene joins the files in one space: that of --size, of --scene or of an iOS tree, else the picture's pixels.
func (s stepCommand) scene(picture review.Size) (scene review.Scene, err error) {
	paths := []string{s.Scene, s.UI, s.OCR}
	parts := make([]review.Scene, len(paths))
	for i, read := range []func([]byte) (review.Scene, error){dump.JSON, dump.Tree, dump.OCR} {
		if parts[i], err = readDump(paths[i], read); err != nil {
			return scene, err
		}
	}
	given, tree := parts[0], parts[1]
	space := cmp.Or(given.Size(), tree.Size())
	switch {
	case s.Size != nil:
		space = review.Size{Width: s.Size[0], Height: s.Size[1]}
	case space != (review.Size{}) || picture == (review.Size{}):
	case s.UI != "" || s.OCR != "":
		space = picture
		if err := dump.CheckWithin(tree, picture); err != nil {
			return scene, inFile(s.UI, err)
		}
	}
	scene.Width, scene.Height = space.Width, space.Height
	for i, part := range parts {
		if scene, err = dump.Add(scene, part); err != nil {
			return scene, inFile(paths[i], err)
		}
	}
	return scene, nil
}

func readDump(path string, read func([]byte) (review.Scene, error)) (scene review.Scene, _ error) {
	if path == "" {
		return scene, nil
	}
	file, err := mcp.ReadFile(path, dump.MaxFile)
	if err != nil {
		return scene, err
	}
	if scene, err = read(file); err != nil {
		return scene, inFile(path, err)
	}
	return scene, nil
}

func inFile(path string, err error) error {
	return fmt.Errorf("%s: %s", path, views.InEnglish(err))
}
