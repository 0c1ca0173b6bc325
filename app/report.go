package app

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/proofpin/proofpin/review"
	"github.com/proofpin/proofpin/store"
)

// Report gathers what an export shows of a task.
func (a *App) Report(ctx context.Context, actor review.Actor, task review.Task) (review.Report, error) {
	return a.read(ctx, actor, review.Watch, task.ID, func(r store.Reader) (review.Report, error) {
		report := review.Report{Task: task, Image: func(id string) (review.Image, error) { return r.Image(task.ID, id) }}
		messageIDs, err := r.MessageIDs(task.ID)
		for i := 0; i < len(messageIDs) && err == nil; i++ {
			err = reportMessage(r, &report, messageIDs[i])
		}
		if err != nil {
			return report, err
		}
		slices.SortFunc(report.Notes, func(a, b review.ReportedNote) int { return cmp.Compare(a.Number, b.Number) })
		steps, err := r.Steps(task.ID, 1, math.MaxInt32)
		for _, step := range steps {
			elements, err := r.StepElements(step)
			if err != nil {
				return report, err
			}
			report.Steps = append(report.Steps, step.Record(elements))
		}
		return report, err
	})
}

func reportMessage(r store.Reader, report *review.Report, messageID int64) error {
	notes, err := r.NotesOfMessage(messageID)
	if err != nil {
		return err
	}
	for _, note := range slices.DeleteFunc(notes, func(note review.Note) bool { return note.ParentID != "" }) {
		reported, err := reportNote(r, note)
		if err != nil {
			return err
		}
		report.Notes = append(report.Notes, reported)
	}
	markup, err := r.SentMarkup(messageID)
	report.Markup = append(report.Markup, markup...)
	return err
}

func reportNote(r store.Reader, note review.Note) (reported review.ReportedNote, err error) {
	if reported.Thread, err = r.Thread(note); err != nil || !reported.IsMeasuredFromLaterLook() {
		return reported, err
	}
	baseline, err := r.Baseline(note.ID)
	if err != nil {
		return reported, err
	}
	looks, err := r.Looks(note.ID)
	return review.NewReportedNote(reported.Thread, baseline, looks), err
}
