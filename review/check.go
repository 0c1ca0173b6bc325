package review

import (
	"encoding/json"
	"time"
)

// The times of a check.
const (
	// ClaimLasts is how long other tabs leave a check to one that has gone silent.
	ClaimLasts = 6 * time.Second
	// WatchDelay lets a run of replies end before accepted notes are checked again.
	WatchDelay = 1500 * time.Millisecond
	// OwnScreenFirst is how long a screen of another density leaves a check to one like the note's.
	OwnScreenFirst = time.Second
)

// CheckSource is the frame that a target was looked for in.
type CheckSource string

// The sources: a hidden frame that has just loaded, the preview as the person uses it, and the same at Check now.
const (
	FromLoad    CheckSource = "load"
	FromPreview CheckSource = "preview"
	FromPerson  CheckSource = "person"
)

// Check asks a page for a Sighting. It goes into the framed page, so it never holds the comment.
type Check struct {
	NoteID  string          `json:"id"`
	Round   int             `json:"round"`
	Anchor  Anchor          `json:"anchor"`
	Handles json.RawMessage `json:"handles,omitempty"`
	// Expected says that a load shows the target, so that whatever has taken its place is its successor.
	Expected bool `json:"expected"`
	// Age is the time since the request, in milliseconds.
	Age int64 `json:"age"`
}

// CheckClaim is a tab's request for work on the source that it shows. With Renew it only keeps what it has.
type CheckClaim struct {
	TaskID   string  `param:"task"`
	Checker  string  `form:"checker" validate:"id"`
	Location string  `form:"location"`
	Density  float64 `form:"density"`
	Renew    bool    `form:"renew"`
}

// Checks is the work that a tab gets.
type Checks struct {
	// OnLoad are the tab's alone, and share a route and a viewport. InState are for whoever gets there first.
	OnLoad  []Check `json:"onLoad"`
	InState []Check `json:"inState"`
	// Later is set while checks are not yet due, or are with another tab.
	Later bool `json:"later"`
}

// CheckReport is a page's answer to a Check.
type CheckReport struct {
	TaskID   string      `param:"task"`
	NoteID   string      `param:"note"`
	Round    int         `form:"round"`
	Source   CheckSource `form:"source" validate:"oneof=load preview person"`
	Sighting string      `form:"sighting"`
	Picture  []byte
}

// BaselineReport gives a new note its Baseline, or a Sighting after a load to rehearse that with.
type BaselineReport struct {
	TaskID   string `param:"task"`
	NoteID   string `param:"note"`
	Baseline string `form:"baseline"`
	Sighting string `form:"sighting"`
}

// Looks are those that a proof's pictures show. One is nil where the target was not there.
type Looks struct {
	Before *Look `json:"before"`
	After  *Look `json:"after"`
}
