package review

import (
	"bufio"
	"bytes"
	"io"
	"path/filepath"
	"strings"
)

// The kinds of Source that are played.
const (
	SourceRecording SourceKind = "recording"
	SourceVideo     SourceKind = "video"
)

// The limits on what is played.
const (
	MaxRecording = 100 * MiB
	MaxVideo     = 500 * MiB
)

// Played reports whether sources of this kind are shown in the player.
func (k SourceKind) Played() bool { return k == SourceRecording || k == SourceVideo }

// Media is a stored recording or video. Its bytes never change.
type Media struct {
	ID, Type string
	Size     int64
	// Digest tells the same file from another of the same name.
	Digest string
}

// ErrMediaMissing answers a request for a recording or video that is not stored.
var ErrMediaMissing = Fail(NotFound, "media_missing")

// MediaKind returns the kind of source that a file's name suggests, or "".
func MediaKind(name string) SourceKind {
	switch strings.ToLower(filepath.Ext(name)) {
	case ".json", ".jsonl", ".ndjson":
		return SourceRecording
	case ".webm", ".mp4", ".m4v", ".mov":
		return SourceVideo
	}
	return ""
}

// CheckMediaSize refuses a file that is past the limit of its kind.
func CheckMediaSize(kind SourceKind, size int64) error {
	if kind == SourceVideo {
		return CheckSize(int(size), MaxVideo, "video_too_large")
	}
	return CheckSize(int(size), MaxRecording, "recording_too_large")
}

// CopyMedia checks a file while it copies it as the player wants it, and returns its media type.
func CopyMedia(to io.Writer, from io.Reader, kind SourceKind) (mediaType string, _ error) {
	from = &limitedMedia{Reader: from, kind: kind}
	if kind == SourceRecording {
		return "application/json", CopyRecording(to, from)
	}
	video := bufio.NewReader(from)
	start, _ := video.Peek(8)
	switch {
	case bytes.HasPrefix(start, []byte("\x1a\x45\xdf\xa3")):
		mediaType = "video/webm"
	case bytes.HasSuffix(start, []byte("ftyp")):
		mediaType = "video/mp4"
	default:
		return "", Fail(Invalid, "video_invalid")
	}
	_, err := io.Copy(to, video)
	return mediaType, err
}

// limitedMedia fails as soon as more has been read than its kind allows.
type limitedMedia struct {
	io.Reader
	kind SourceKind
	size int64
}

func (l *limitedMedia) Read(p []byte) (int, error) {
	n, err := l.Reader.Read(p)
	l.size += int64(n)
	if tooLarge := CheckMediaSize(l.kind, l.size); tooLarge != nil {
		return 0, tooLarge
	}
	return n, err
}
