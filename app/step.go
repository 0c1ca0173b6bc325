package app

import (
	"context"

	"github.com/proofpin/proofpin/review"
	"github.com/proofpin/proofpin/store"
)

// AddStep puts what an agent did at the end of its task's timeline.
func (a *App) AddStep(ctx context.Context, agent review.Actor, draft review.StepDraft) (review.StepRecord, error) {
	step, elements, err := draft.Step()
	if err != nil {
		return review.StepRecord{}, err
	}
	step.TaskID, step.Author = agent.TaskID, agent.Name
	err = a.write(ctx, agent, review.Answer, agent.TaskID, func(tx *store.Tx) (err error) {
		if _, err := tx.Task(step.TaskID); err != nil {
			return err
		}
		subject := &step.After
		if draft.After.ID != "" {
			if step.After, err = tx.AddFrame(step.TaskID, draft.After); err != nil {
				return err
			}
		}
		if draft.Before.ID != "" {
			subject = &step.Before
			if step.Before, err = tx.AddFrame(step.TaskID, draft.Before); err != nil {
				return err
			}
		}
		if step.Placed {
			subject.Space = draft.Scene.Size()
		}
		step, err = tx.AddStep(step, elements)
		return err
	})
	return step.Record(elements), err
}

// Timeline returns the steps just before a number, or the newest if that is 0.
func (a *App) Timeline(ctx context.Context, actor review.Actor, taskID string, before int) (review.Timeline, error) {
	return a.read(ctx, actor, review.Watch, taskID, func(r store.Reader) (review.Timeline, error) {
		page := review.Timeline{TaskID: taskID}
		last, err := r.CountSteps(taskID)
		if err != nil {
			return page, err
		}
		length := review.LatestSteps
		if page.HasLater = 1 < before && before <= last; page.HasLater {
			last, length = before-1, review.EarlierSteps
		}
		page.Steps, err = r.Steps(taskID, last-length+1, last)
		return page, err
	})
}

// Step returns a step of a task.
func (a *App) Step(ctx context.Context, actor review.Actor, taskID string, number int) (review.Step, error) {
	return a.read(ctx, actor, review.Watch, taskID, func(r store.Reader) (review.Step, error) { return r.Step(taskID, number) })
}

// StepEvidence returns a step with its elements.
func (a *App) StepEvidence(ctx context.Context, actor review.Actor, taskID string, number int) (review.Evidence, error) {
	return a.read(ctx, actor, review.Watch, taskID, func(r store.Reader) (evidence review.Evidence, err error) {
		if evidence.Step, err = r.Step(taskID, number); err == nil {
			evidence.Elements, err = r.StepElements(evidence.Step)
		}
		return evidence, err
	})
}

// evidenceOf returns the step that a frame belongs to.
func evidenceOf(reader store.Reader, frame review.Frame) (evidence review.Evidence, err error) {
	step, err := reader.StepOfFrame(frame.ID)
	if err != nil || step.Number == 0 {
		return evidence, err
	}
	evidence.Step = step
	if evidence.Previous, evidence.Next, err = reader.FramesAround(step); err != nil {
		return evidence, err
	}
	if frame.ID != step.Subject().ID {
		evidence.Previous = step.Before.ID
		return evidence, nil
	}
	if step.Before.ID != "" && step.After.ID != "" {
		evidence.Next = step.After.ID
	}
	evidence.Elements, err = reader.StepElements(step)
	return evidence, err
}
