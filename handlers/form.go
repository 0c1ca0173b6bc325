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

// uploads returns the files of a form's field.
func uploads(c echo.Context, name string) (files []review.Upload, _ error) {
	if c.Request().MultipartForm == nil {
		return nil, nil
	}
	for _, header := range c.Request().MultipartForm.File[name] {
		file, err := header.Open()
		if err != nil {
			return nil, err
		}
		content := make([]byte, header.Size)
		if _, err = io.ReadFull(file, content); errors.Join(err, file.Close()) != nil {
			return nil, errUnreadable
		}
		files = append(files, review.Upload{Name: header.Filename, Bytes: content})
	}
	return files, nil
}

// upload returns the bytes of a field's one file, which are nil if there is none.
func upload(c echo.Context, name string) ([]byte, error) {
	files, err := uploads(c, name)
	if len(files) == 0 {
		return nil, err
	}
	return files[0].Bytes, nil
}
