package review

// Evidence is what is known of the step that a frame belongs to.
type Evidence struct {
	// Number is the step's place in its task. It is 0 for a frame that belongs to no step.
	Number int
	Title  string
	// Previous and Next are the frames before and after this one on the timeline, if there are any.
	Previous, Next string
}
