package review

import "slices"

// Report is a task as it is exported. It holds only what was sent, because an agent can run the export.
type Report struct {
	Task  Task
	Notes []ReportedNote
	// Markup is the pictures that went with drawings on them.
	Markup []SentMarkup
	Steps  []StepRecord
	// Image loads a picture, so that only one is in memory at a time.
	Image func(id string) (Image, error)
}

// ReportedNote is a sent note with all that became of it.
type ReportedNote struct{ Thread }

// IsMeasuredFromLaterLook reports whether the thread's verdict compares with another look than the note's own.
func (t Thread) IsMeasuredFromLaterLook() bool {
	return t.Proof.Before.FrameID != t.FrameID && t.Proof.Verdict != "" && t.Proof.Verdict != NotChecked
}

// NewReportedNote measures the proof of such a thread from the note itself.
func NewReportedNote(thread Thread, baseline Baseline, looks Looks) ReportedNote {
	proof := &thread.Proof
	proof.Before = thread.Shot()
	whole := Finding{Verdict: Gone}
	if looks.After != nil {
		first := FirstLook(thread.Anchor, baseline)
		if looks.After.AfterLoad && baseline.Loaded != nil {
			first = *baseline.Loaded
		}
		found := differences(first, *looks.After)
		if !counts(found) && proof.Relapse != Reverted && slices.Contains(proof.Differences, Difference{Kind: InPicture}) {
			found = proof.Differences
		}
		whole = findingOf(found)
	}
	whole.Values, whole.Revised = proof.Values, proof.Revised
	proof.Finding = whole
	return ReportedNote{thread}
}

// Pictures returns the images of the note's target before and after. Either may be empty.
func (n ReportedNote) Pictures() (before, after string) {
	if n.Proof.After.ImageID != "" && n.Proof.Before.ImageID != "" {
		return n.Proof.Before.ImageID, n.Proof.After.ImageID
	}
	return n.ImageID, n.AfterImageID
}
