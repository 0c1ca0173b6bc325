package review

import (
	"fmt"
	"slices"
)

// ActivityChanged covers one activity. TranscriptChanged covers all those of a message, after a burst of them.
const (
	ActivityChanged   ChangeKind = "activity"
	TranscriptChanged ChangeKind = "transcript"
)

// ActivityKind says what an Activity is.
type ActivityKind string

// The kinds. A remark is Proofpin's own, and its Title names its text, "activity.remark.<Title>".
const (
	Speech     ActivityKind = "speech"
	Thought    ActivityKind = "thought"
	Plan       ActivityKind = "plan"
	ToolCall   ActivityKind = "tool"
	Permission ActivityKind = "permission"
	Remark     ActivityKind = "remark"
)

// ActivityStatus is how far a tool call, an entry of a plan or a permission request has got.
type ActivityStatus string

// The statuses. An activity is abandoned if its turn ends first.
const (
	Waiting   ActivityStatus = "pending"
	Underway  ActivityStatus = "in_progress"
	Completed ActivityStatus = "completed"
	Failed    ActivityStatus = "failed"
	Allowed   ActivityStatus = "allowed"
	Denied    ActivityStatus = "denied"
	Abandoned ActivityStatus = "abandoned"
)

// Activity is one thing that a hosted agent said or did in its turn on a message.
type Activity struct {
	MessageID int64 `json:"-"`
	// Position counts from 1 within the message.
	Position int            `json:"-"`
	Kind     ActivityKind   `json:"-"`
	Status   ActivityStatus `json:"-"`
	Title    string         `json:",omitempty"`
	// Text is Markdown in speech and thoughts, and plain otherwise.
	Text string `json:",omitempty"`
	// Action is the kind of a tool, such as "edit", and Input what it is given.
	Action, Input string      `json:",omitempty"`
	Diffs         []Diff      `json:",omitempty"`
	Entries       []PlanEntry `json:",omitempty"`
	Options       []Option    `json:",omitempty"`
	// Chosen is the ID of the option that answered a permission request.
	Chosen string `json:",omitempty"`
}

// ID is unique in the database.
func (a Activity) ID() string { return fmt.Sprintf("%d-%d", a.MessageID, a.Position) }

// Diff is a change to one file, as the hunks of a unified diff.
type Diff struct{ Path, Hunks string }

// PlanEntry is a line of an agent's plan.
type PlanEntry struct {
	Content string         `json:"content"`
	Status  ActivityStatus `json:"status"`
}

// Option is an answer that an agent offers to its own permission request.
type Option struct {
	ID   string `json:"optionId"`
	Name string `json:"name"`
	Kind string `json:"kind"`
}

// The kinds of option that last for one use.
const (
	AllowOnce  = "allow_once"
	RejectOnce = "reject_once"
)

// Choose answers a permission request with the first option that matches, and reports whether one did.
func (a *Activity) Choose(matches func(Option) bool) bool {
	index := slices.IndexFunc(a.Options, matches)
	if index < 0 {
		return false
	}
	a.Chosen, a.Status = a.Options[index].ID, Denied
	if kind := a.Options[index].Kind; kind == AllowOnce || kind == "allow_always" {
		a.Status = Allowed
	}
	return true
}

// Transcript is a page of the activities of a message, oldest first.
type Transcript struct {
	TaskID     string
	MessageID  int64
	Activities []Activity
}

// PermissionAnswer is the owner's choice for a permission request.
type PermissionAnswer struct {
	TaskID    string `param:"task"`
	MessageID int64  `param:"message"`
	Position  int    `param:"position"`
	OptionID  string `form:"option"`
}

// ErrActivityMissing answers a reference to an activity that is not in the task.
var ErrActivityMissing = Fail(NotFound, "activity_missing")
