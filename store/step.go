package store

import (
	"encoding/json"
	"strconv"
	"time"

	"github.com/proofpin/proofpin/review"
	"github.com/proofpin/proofpin/store/db"
)

func stepOf(row db.FramedStep) review.Step {
	step := review.Step{
		TaskID: row.TaskID, Number: int(row.Number), Title: row.Title, Author: row.Author, At: time.UnixMilli(row.CreatedAt),
		TreeSize: int(row.TreeSize), TextCount: int(row.TextCount), Placed: row.Placed != 0,
	}
	if row.BeforeID.Valid {
		space := review.Size{Width: row.BeforeWidth.Float64, Height: row.BeforeHeight.Float64}
		step.Before = review.Frame{ID: row.BeforeID.String, TaskID: row.TaskID, ImageID: row.BeforeImage.String, Space: space}
	}
	if row.AfterID.Valid {
		space := review.Size{Width: row.AfterWidth.Float64, Height: row.AfterHeight.Float64}
		step.After = review.Frame{ID: row.AfterID.String, TaskID: row.TaskID, ImageID: row.AfterImage.String, Space: space}
	}
	// A step whose action cannot be read still shows.
	_ = json.Unmarshal([]byte(row.Action), &step.Action)
	return step
}

// CountSteps counts a task's steps, which are numbered from 1 without a gap.
func (r Reader) CountSteps(taskID string) (int, error) {
	last, err := r.q.LastStepNumber(r.ctx, taskID)
	return int(last), err
}

// Steps lists a task's steps from the number first to the number last.
func (r Reader) Steps(taskID string, first, last int) ([]review.Step, error) {
	rows, err := r.q.StepsBetween(r.ctx, taskID, int64(first), int64(last))
	return each(rows, stepOf), err
}

// Step returns a step of a task.
func (r Reader) Step(taskID string, number int) (review.Step, error) {
	steps, err := r.Steps(taskID, number, number)
	if err != nil {
		return review.Step{}, err
	}
	if len(steps) == 0 {
		return review.Step{}, review.ErrStepMissing
	}
	return steps[0], nil
}

// StepOfFrame returns the step that has a frame before or after it. Its number is 0 if there is none.
func (r Reader) StepOfFrame(frameID string) (review.Step, error) {
	row, err := r.q.StepOfFrame(r.ctx, nullable(frameID))
	return stepOf(row), orMissing(err, nil)
}

// FramesAround returns the nearest frames of earlier and of later steps, if there are any.
func (r Reader) FramesAround(step review.Step) (previous, next string, err error) {
	previous, err = r.q.FrameBeforeStep(r.ctx, step.TaskID, int64(step.Number))
	if orMissing(err, nil) == nil {
		next, err = r.q.FrameAfterStep(r.ctx, step.TaskID, int64(step.Number))
	}
	return previous, next, orMissing(err, nil)
}

// StepShowsImage reports whether an image is the picture before or after a step of the task.
func (r Reader) StepShowsImage(taskID, imageID string) (bool, error) {
	count, err := r.q.CountStepsOfImage(r.ctx, imageID, taskID)
	return count > 0, err
}

// StepElements lists the elements of a step's scene.
func (r Reader) StepElements(step review.Step) ([]review.Element, error) {
	if step.Placed {
		return r.Elements(step.Subject().ID)
	}
	return decodeOptional[[]review.Element](r.q.StepElements(r.ctx, step.TaskID, int64(step.Number)))
}

// AddStep numbers and stores a step whose frames are stored, with its elements.
func (t *Tx) AddStep(step review.Step, elements []review.Element) (review.Step, error) {
	count, err := t.CountSteps(step.TaskID)
	if err != nil {
		return step, err
	}
	step.Number, step.At = count+1, time.UnixMilli(t.Now.UnixMilli())
	action, err := json.Marshal(step.Action)
	if err != nil {
		return step, err
	}
	row := db.AddStepParams{
		TaskID: step.TaskID, Number: int64(step.Number), BeforeID: nullable(step.Before.ID), AfterID: nullable(step.After.ID),
		TreeSize: int64(step.TreeSize), TextCount: int64(step.TextCount), Author: step.Author, CreatedAt: step.At.UnixMilli(),
		Title: step.Title, Action: string(action),
	}
	if step.Placed {
		row.Placed = 1
	}
	id, err := t.q.AddStep(t.ctx, row)
	if err != nil {
		return step, err
	}
	if err := t.addStepElements(id, step, elements); err != nil {
		return step, err
	}
	return step, t.Changed(step.TaskID, review.StepChanged, strconv.Itoa(step.Number))
}

func (t *Tx) addStepElements(id int64, step review.Step, elements []review.Element) error {
	if step.Placed {
		return t.SetScene(step.Subject().ID, step.Subject().Space, elements)
	}
	encoded, err := json.Marshal(elements)
	if err != nil || len(elements) == 0 {
		return err
	}
	return t.q.AddStepElements(t.ctx, id, string(encoded))
}
