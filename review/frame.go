package review

// Frame is an Image with the coordinate space that points and elements on it use.
type Frame struct {
	ID      string
	TaskID  string
	ImageID string
	Space   Size
}
