package review

import "fmt"

// Moment is when in a recording, a video or a rewound preview a note points. capture-js/rewind/protocol.js mirrors it.
type Moment struct {
	// Source is what was paused. A recording or a video is the source of the note's page.
	Source string `json:"source" validate:"oneof=recording video rewind"`
	// Time counts from the start.
	Time Milliseconds `json:"time" validate:"min=0"`
	// Clip names the stretch of a rewound preview that is kept with the note.
	Clip string `json:"clip,omitempty" validate:"omitempty,id"`
	// Address is that of the recorded page.
	Address string    `json:"address,omitempty" validate:"max=8192"`
	Actions []Gesture `json:"actions,omitempty" validate:"max=10,dive"`
}

// Gesture is something that the person did before a moment. What was typed is never part of it.
type Gesture struct {
	Kind string `json:"kind" validate:"oneof=open click double-click right-click edit scroll"`
	// Target is an element's label, or the route that was opened.
	Target string `json:"target" validate:"max=8192"`
	// Text is what the element said.
	Text   string       `json:"text,omitempty" validate:"max=200"`
	Before Milliseconds `json:"before" validate:"min=0"`
}

// Milliseconds is a time that prints as a player shows it.
type Milliseconds int64

func (m Milliseconds) String() string {
	return fmt.Sprintf("%d:%02d.%02d", m/60_000, m/1000%60, m/10%100)
}
