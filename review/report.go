package review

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

// Pictures returns the images of the note's target before and after. Either may be empty.
func (n ReportedNote) Pictures() (before, after string) {
	if n.Proof.After.ImageID != "" && n.Proof.Before.ImageID != "" {
		return n.Proof.Before.ImageID, n.Proof.After.ImageID
	}
	return n.ImageID, n.AfterImageID
}
