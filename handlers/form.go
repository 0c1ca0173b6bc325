package handlers

import (
	"errors"
	"io"
	"net/http"
	"strconv"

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

// formOfAtMost parses a form, and refuses one past limit without reading it.
func formOfAtMost(limit review.Bytes, tooLarge error) echo.MiddlewareFunc {
	return func(next echo.HandlerFunc) echo.HandlerFunc {
		return func(c echo.Context) error {
			request := c.Request()
			if request.ContentLength > int64(limit) {
				return tooLarge
			}
			request.Body = http.MaxBytesReader(c.Response(), request.Body, int64(limit))
			_, err := c.FormParams()
			if request.MultipartForm != nil {
				defer request.MultipartForm.RemoveAll() //nolint:errcheck // Nothing can be done about a file that stays.
			}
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

var errUnreadable = review.Fail(review.Invalid, "request_invalid")

// number reads an ID that is a number. Anything else is 0, which names nothing.
func number(text string) int64 {
	id, _ := strconv.ParseInt(text, 10, 64)
	return id
}

// upload returns the bytes of a form's file, which are nil if there is none.
func upload(c echo.Context, name string) ([]byte, error) {
	header, err := c.FormFile(name)
	if errors.Is(err, http.ErrMissingFile) || errors.Is(err, http.ErrNotMultipart) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	file, err := header.Open()
	if err != nil {
		return nil, err
	}
	defer file.Close()
	content := make([]byte, header.Size)
	_, err = io.ReadFull(file, content)
	return content, err
}
