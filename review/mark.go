package review

// Markup is the drawings that go with a Send.
type Markup struct{}

// Empty reports whether the Send has no drawing.
func (Markup) Empty() bool { return true }

// SentMarkup is a picture's markup as a message carried it.
type SentMarkup struct{}
