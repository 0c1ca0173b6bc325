package review

// Attachment is a file that goes with a message.
type Attachment struct {
	ID   string
	Name string
	Type string
	Size int
	// FrameID and ImageID are set for a picture. Any other file has Bytes, which lists leave out.
	FrameID, ImageID string
	Bytes            []byte
}
