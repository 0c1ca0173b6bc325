package review

import (
	"slices"
	"strconv"
	"time"
)

// ProofsChanged covers what a task's proofs wait for. A single proof changes with its note.
const ProofsChanged ChangeKind = "proofs"

// Verdict is what a check found. It never says "fixed": that is for the person.
type Verdict string

// The verdicts. A note with no live target has none.
const (
	Changed    Verdict = "changed"
	Unchanged  Verdict = "unchanged"
	Gone       Verdict = "gone"
	NotChecked Verdict = "unchecked"
)

// Obstacle is why a note is not checked.
type Obstacle string

// The obstacles.
const (
	// NoChecker lasts until a review page has made the check.
	NoChecker  Obstacle = "waiting"
	NeedsState Obstacle = "state"
	// Unrecognised is a page that has changed too much to say that the target is gone.
	Unrecognised Obstacle = "lost"
	PageBroken   Obstacle = "broken"
	Redirected   Obstacle = "redirected"
	OtherScheme  Obstacle = "scheme"
)

// Relapse is what became of an accepted note after a later turn.
type Relapse string

// The relapses.
const (
	Reverted     Relapse = "reverted"
	ChangedAgain Relapse = "again"
)

// Shot is a picture of a target. Bounds is the target and Clip the picture, both in the viewport.
type Shot struct {
	FrameID string `json:"frame,omitempty"`
	ImageID string `json:"image,omitempty"`
	Bounds  Rect   `json:"bounds"`
	Clip    Rect   `json:"clip"`
}

// Shot returns the picture that a note was made with.
func (n Note) Shot() Shot {
	return Shot{FrameID: n.FrameID, ImageID: n.ImageID, Bounds: n.Anchor.Bounds, Clip: n.Anchor.Clip}
}

// DifferenceKind says what a Difference is about.
type DifferenceKind string

// The kinds of Difference. A target that has only a new position is Unchanged.
const (
	InText     DifferenceKind = "text"
	InStyle    DifferenceKind = "style"
	InSize     DifferenceKind = "size"
	InPosition DifferenceKind = "position"
	// InContents is the number of elements, and InDetail something too deep in a large target to be named.
	InContents DifferenceKind = "contents"
	InDetail   DifferenceKind = "detail"
	InPicture  DifferenceKind = "picture"
	PartGone   DifferenceKind = "gone"
	PartBack   DifferenceKind = "back"
)

// Difference is one change in words. All its strings come from the page.
type Difference struct {
	Kind DifferenceKind `json:"kind"`
	// Part labels the element, unless that is the target itself. Name is a style's or an attribute's.
	Part string `json:"part,omitempty"`
	Name string `json:"name,omitempty"`
	Old  string `json:"old,omitempty"`
	New  string `json:"new,omitempty"`
}

// ValueCheck is an agreed value beside the one that the page computes.
type ValueCheck struct {
	Property string `json:"property"`
	Agreed   string `json:"agreed"`
	Actual   string `json:"actual"`
	Met      bool   `json:"met"`
}

// Finding is the result of a check.
type Finding struct {
	Verdict     Verdict      `json:"verdict,omitempty"`
	Obstacle    Obstacle     `json:"obstacle,omitempty"`
	Differences []Difference `json:"differences,omitempty"`
	// More counts the differences past MaxDifferences.
	More   int          `json:"more,omitempty"`
	Values []ValueCheck `json:"values,omitempty"`
	// Revised is true for a decision that a later comment may overrule.
	Revised bool `json:"revised,omitempty"`
}

// Unmet counts the agreed values that the page does not have.
func (f Finding) Unmet() (count int) {
	for _, value := range f.Values {
		if !value.Met {
			count++
		}
	}
	return count
}

// IsOnlyMoved reports whether the target is as it was, in another place.
func (f Finding) IsOnlyMoved() bool {
	return f.Verdict == Unchanged && includes(f.Differences, InPosition)
}

// IsOnlyResized reports whether the target has another size, and nothing in it that would explain that.
func (f Finding) IsOnlyResized() bool {
	return includes(f.Differences, InSize) &&
		!slices.ContainsFunc(f.Differences, func(d Difference) bool { return d.Kind != InSize && d.Kind != InPosition })
}

// Stage is where a check is still to be made.
type Stage string

// The stages.
const (
	OnLoad  Stage = "load"
	InState Stage = "state"
)

// Proof is what became of a note that an agent has worked on. It is zero until then.
type Proof struct {
	NoteID, TaskID string
	Number         int
	Finding
	Before, After Shot
	Relapse       Relapse
	Accepted      bool
	// ReopenedBy is the follow-up that Reopen made.
	ReopenedBy string
	// MessageID is the latest message of the thread that the agent had worked on.
	MessageID int64
	// Round grows with each request for a check, so that the answer to an earlier one is not taken for it.
	Round int
	// Stage is empty when no check is outstanding. One is not started before DueAt.
	Stage Stage
	DueAt time.Time
	// Checker is the tab that has taken the check on, until ClaimedUntil.
	Checker      string
	ClaimedUntil time.Time
}

// Exists reports whether an agent has worked on the note.
func (p Proof) Exists() bool { return p.NoteID != "" }

// Awaits reports whether the person has yet to choose Accept or Reopen.
func (p Proof) Awaits() bool { return p.Exists() && !p.Accepted && p.ReopenedBy == "" }

// LooksDone reports whether nothing that was found speaks against accepting.
func (p Proof) LooksDone() bool {
	return p.Verdict != Unchanged && p.Verdict != NotChecked && p.Relapse == "" && (p.Revised || p.Unmet() == 0)
}

// Version names what the proof shows, so that nobody accepts what they have not seen.
func (p Proof) Version() string { return strconv.Itoa(p.Round) + "-" + string(p.Verdict) }

// ProofChoice is Accept, Reopen with its ID and Comment, or Check now.
type ProofChoice struct {
	FollowUp
	// Seen is the proof's Version.
	Seen string `form:"seen"`
}

// CheckCurrent refuses a choice about a proof that has been checked again since.
func (p Proof) CheckCurrent(seen string) error {
	if seen != p.Version() {
		return Fail(Conflict, "proof_changed", "Number", p.Number)
	}
	return nil
}

// ErrProofMissing answers a reference to a note that no agent has finished.
var ErrProofMissing = Fail(NotFound, "proof_missing")
