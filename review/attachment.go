package review

import (
	"cmp"
	"errors"
	"net/http"
	"path"
	"strings"
	"unicode"
)

// The limits of a message's attachments.
const (
	MaxAttachments = 10
	MaxAttachment  = 20 * MiB
)

// Attachment is a file that goes with a message.
type Attachment struct {
	ID string
	// Name is safe as the name of a file.
	Name string
	Type string
	Size int
	// FrameID and ImageID are set for a picture. Any other file has Bytes, which lists leave out.
	FrameID, ImageID string
	Bytes            []byte
}

// ErrAttachmentMissing also answers an agent that asks for a file it was not sent.
var ErrAttachmentMissing = Fail(NotFound, "attachment_missing")

// Upload is a file as a browser sent it.
type Upload struct {
	Name  string
	Bytes []byte
}

// Attachment checks the upload. It also returns a picture if the bytes are one, whatever the file is called.
func (u Upload) Attachment() (Attachment, *Image, error) {
	attachment := Attachment{ID: NewID(), Name: u.SafeName(), Type: http.DetectContentType(u.Bytes), Size: len(u.Bytes)}
	if Bytes(len(u.Bytes)) > MaxAttachment {
		return attachment, nil, Fail(TooLarge, "attachment_too_large", "Name", attachment.Name, "Limit", MaxAttachment)
	}
	picture, err := NewImage(u.Bytes)
	if failure, ok := errors.AsType[*Error](err); ok && failure.Key == "image_format" {
		attachment.Bytes = u.Bytes
		return attachment, nil, nil
	}
	return attachment, &picture, err
}

// SafeName keeps the end of the upload's name, with its extension, and replaces what a path or a terminal would act on.
func (u Upload) SafeName() string {
	characters := []rune(strings.Map(func(r rune) rune {
		if !unicode.IsPrint(r) || strings.ContainsRune(`<>:"|?*/`, r) {
			return '_'
		}
		return r
	}, path.Base(strings.ReplaceAll(u.Name, `\`, "/"))))
	// Sixty characters are at most 240 bytes, which every file system takes.
	return cmp.Or(strings.Trim(string(characters[max(0, len(characters)-60):]), ". "), "file")
}
