package handlers

import (
	"errors"
	"io"
	"mime/multipart"
	"net/http"
	"strconv"
	"strings"

	"github.com/labstack/echo/v4"

	"github.com/proofpin/proofpin/review"
)

// How large a form may be. Each leaves room past the limits of its fields, which have clearer messages.
// Percent-encoding can triple a text.
var (
	smallForm   = formOfAtMost(4*review.MaxMarkdown, review.Fail(review.TooLarge, "message_too_large", "Limit", review.MaxMarkdown))
	sendForm    = formOfAtMost(review.MaxUploads+4*review.MaxMarkdown, review.Fail(review.TooLarge, "request_too_large", "Limit", review.MaxUploads))
	pictureForm = formOfAtMost(review.MaxImage+2*review.MaxAnchor, review.Fail(review.TooLarge, "image_too_large", "Limit", review.MaxImage))
)

const (
	uploadsKey = "uploads"
	// maxParts is well above the fields of the largest Send.
	maxParts = 1000
)

// formOfAtMost parses a form, and refuses one past limit without reading it.
func formOfAtMost(limit review.Bytes, tooLarge error) echo.MiddlewareFunc {
	return func(next echo.HandlerFunc) echo.HandlerFunc {
		return func(c echo.Context) error {
			request := c.Request()
			if request.ContentLength > int64(limit) {
				return tooLarge
			}
			// A small form is read first, so that its refusal can give back what was typed.
			if task := c.Param("task"); task != "" && (request.ContentLength < 0 || request.ContentLength > int64(review.MaxMarkdown)) {
				if err := actor(c).Authorize(review.Edit, task); err != nil {
					return err
				}
			}
			request.Body = http.MaxBytesReader(c.Response(), request.Body, int64(limit))
			err := parseForm(c)
			if _, ok := errors.AsType[*http.MaxBytesError](err); ok {
				return tooLarge
			}
			if err != nil {
				return errUnreadable
			}
			return next(c)
		}
	}
}

// parseForm keeps a form's files in memory, where their use cases need them. net/http would put large ones into
// temporary files, which outlive a crash and fail on a full disk.
func parseForm(c echo.Context) error {
	request := c.Request()
	if err := request.ParseForm(); err != nil {
		return err
	}
	// Echo would bind JSON or XML to every field of a use case's input, also to those that only Proofpin may set.
	if request.ContentLength == 0 || strings.HasPrefix(request.Header.Get("Content-Type"), echo.MIMEApplicationForm) {
		return nil
	}
	parts, err := request.MultipartReader()
	if err != nil {
		return err
	}
	files := map[string][]review.Upload{}
	c.Set(uploadsKey, files)
	request.MultipartForm = &multipart.Form{Value: request.PostForm}
	for range maxParts {
		part, err := parts.NextPart()
		// Only a form's proper end is a bare EOF.
		if err == io.EOF { //nolint:errorlint // See above.
			return nil
		}
		if err != nil {
			return err
		}
		// No field or file may be larger, so this is enough for its own rule to refuse it by name.
		content, err := io.ReadAll(io.LimitReader(part, int64(max(review.MaxImage, review.MaxAttachment))+1))
		if err != nil {
			return err
		}
		if field := part.FormName(); part.FileName() != "" {
			files[field] = append(files[field], review.Upload{Name: part.FileName(), Bytes: content})
		} else {
			value := string(content)
			request.PostForm.Add(field, value)
			request.Form.Add(field, value)
		}
	}
	return multipart.ErrMessageTooLarge
}

var errUnreadable = review.Fail(review.Invalid, "request_invalid")

// number reads an ID that is a number. Anything else is 0, which names nothing.
func number(text string) int64 {
	id, _ := strconv.ParseInt(text, 10, 64)
	return id
}

// formFiles returns a form's files by field.
func formFiles(c echo.Context) map[string][]review.Upload {
	files, _ := c.Get(uploadsKey).(map[string][]review.Upload)
	return files
}

// upload returns the bytes of a field's one file, which are nil if there is none.
func upload(c echo.Context, name string) []byte {
	if files := formFiles(c)[name]; len(files) > 0 {
		return files[0].Bytes
	}
	return nil
}
