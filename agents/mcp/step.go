package mcp

import (
	"context"
	"encoding/base64"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/proofpin/proofpin/review"
)

type stepInput struct {
	Title  string        `json:"title" jsonschema:"What you did, in one line."`
	Action review.Action `json:"action,omitzero"`
	Before string        `json:"before,omitempty" jsonschema:"The screenshot before the action, as a data: URL. Through stdio, also a file's path."`
	After  string        `json:"after,omitempty" jsonschema:"The screenshot after it, in the same way."`
	Scene  review.Scene  `json:"scene,omitzero" jsonschema:"What was on the screen in the step's first picture."`
}

func stepTool() tool {
	step := define(sdk.Tool{
		Name: "add_step",
		Description: "Record one thing that you did in the app, with screenshots and what you saw. " +
			"The person sees it at once on the task's timeline, and can pin notes to it.",
		Annotations: addsOnly(),
	}, addStep)
	step.prepare = readStepPictures
	return step
}

func addStep(ctx context.Context, call call, input stepInput) (_ result, err error) {
	draft := review.StepDraft{Title: input.Title, Action: input.Action, Scene: input.Scene}
	// Pictures take longest to check, so whatever else is wrong is said first.
	if _, _, err := draft.Step(); err != nil {
		return result{}, err
	}
	if draft.Before, err = pictureIn(input.Before); err != nil {
		return result{}, pictureRefused("before", call.explain(err))
	}
	if draft.After, err = pictureIn(input.After); err != nil {
		return result{}, pictureRefused("after", call.explain(err))
	}
	record, err := call.app.AddStep(ctx, call.agent, draft)
	return result{text: describeStep(record, input.Scene), data: record}, err
}

func pictureRefused(field string, cause any) error {
	return review.Fail(review.Invalid, "step_picture_refused", "Field", field, "Cause", cause)
}

func describeStep(record review.StepRecord, scene review.Scene) string {
	text := fmt.Sprintf("Recorded step %d.", record.Number)
	if record.Before != "" {
		text += fmt.Sprintf(" Before: image %s.", record.Before)
	}
	if record.After != "" {
		text += fmt.Sprintf(" After: image %s.", record.After)
	}
	if len(scene.Elements) > 0 && record.Scene == (review.Size{}) {
		text += " It has no boxes, which need a picture and the scene's width and height."
	} else if i := slices.IndexFunc(scene.Elements, lacksBounds); i >= 0 {
		text += fmt.Sprintf(" Element %d has no box, which needs bounds of [x, y, width, height].", i+1)
	}
	return text
}

func lacksBounds(element review.SceneElement) bool { return element.Box() == review.Rect{} }

func isDataURL(address string) bool {
	scheme, _, _ := strings.Cut(address, ":")
	return strings.EqualFold(scheme, "data")
}

// pictureIn reads a data: URL. The bytes decide the picture's type, whatever the URL calls it.
func pictureIn(address string) (review.Image, error) {
	if address == "" {
		return review.Image{}, nil
	}
	if !isDataURL(address) {
		return review.Image{}, review.Fail(review.Invalid, "step_picture_not_data")
	}
	_, encoded, found := strings.Cut(address, ";base64,")
	data, err := base64.RawStdEncoding.DecodeString(strings.TrimRight(encoded, "= \r\n"))
	if !found || err != nil {
		return review.Image{}, review.Fail(review.Invalid, "step_picture_not_base64")
	}
	return review.NewImage(data)
}

// readStepPictures replaces paths with data: URLs.
func readStepPictures(arguments map[string]any) error {
	for _, field := range []string{"before", "after"} {
		path, _ := arguments[field].(string)
		if path == "" || isDataURL(path) {
			continue
		}
		// A pipe would never end, and stdin carries the protocol.
		if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
			return review.Fail(review.Invalid, "step_picture_not_file", "Field", field, "Path", fmt.Sprintf("%.200s", path))
		}
		picture, err := ReadFile(path, review.MaxImage)
		if err != nil {
			return err
		}
		arguments[field] = DataURL(picture)
	}
	return nil
}

// ReadFile reads a file or a pipe, and refuses it as soon as it is past limit.
func ReadFile(path string, limit review.Bytes) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	content, err := io.ReadAll(io.LimitReader(file, int64(limit)+1))
	if review.Bytes(len(content)) > limit {
		return nil, review.Fail(review.TooLarge, "step_file_too_large", "Path", path, "Limit", limit)
	}
	return content, err
}

// DataURL returns a picture as add_step takes it.
func DataURL(picture []byte) string {
	return "data:;base64," + base64.StdEncoding.EncodeToString(picture)
}
