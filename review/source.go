package review

// SourceKind says how a Source is shown.
type SourceKind string

// The kinds of Source.
const (
	SourceServer SourceKind = "server"
	SourceFolder SourceKind = "folder"
)

// Source is what is reviewed.
type Source struct {
	ID     string
	TaskID string
	Kind   SourceKind
	// Location is a server's origin, such as http://localhost:5173, or the absolute path of a folder.
	Location string
	// Route is the path, query and fragment that was last shown. An HTML file is its folder with the file as the route.
	Route string
	// Port is where the preview last listened, so that it can come back there.
	Port int
}
