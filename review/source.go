package review

import (
	"path/filepath"
	"strings"
)

// SourceKind says how a Source is shown.
type SourceKind string

// The kinds of Source.
const (
	SourceServer SourceKind = "server"
	SourceFolder SourceKind = "folder"
	SourceImage  SourceKind = "image"
)

// Source is what is reviewed.
type Source struct {
	ID     string
	TaskID string
	Kind   SourceKind
	// Location is a server's origin, such as http://localhost:5173, or the absolute path of a folder or file.
	Location string
	// Route is the path, query and fragment that was last shown. An HTML file is its folder with the file as the route.
	Route string
	// Port is where the preview last listened, so that it can come back there.
	Port int
	// FrameID is an image's frame. It shows the file as it was when the source was last added.
	FrameID string
	// Picture is what was read from an image's file, until it is stored.
	Picture *Image
}

// Name returns what people call the source: its host and port, or its folder's or file's name.
func (s Source) Name() string {
	if _, host, ok := strings.Cut(s.Location, "://"); ok && s.Kind == SourceServer {
		return host
	}
	return filepath.Base(s.Location)
}

// ErrSourceMissing answers a reference to a source that is not in the task.
var ErrSourceMissing = Fail(NotFound, "source_missing")

// Visit records the route that a source shows.
type Visit struct {
	TaskID   string `param:"task"`
	SourceID string `param:"source"`
	Route    string `form:"route" validate:"startswith=/,max=8192"`
}
