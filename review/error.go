// Package review holds Proofpin's nouns, their rules and their limits. It does no I/O.
package review

import (
	"errors"
	"fmt"
)

// Code says what kind of failure an Error is. Each door maps it to its own statuses.
type Code int

// The kinds of failure.
const (
	Internal Code = iota
	Invalid
	Unauthenticated
	Forbidden
	NotFound
	Conflict
	TooLarge
	Unavailable
)

// Error is a failure that a person or an agent can act on. Key names its text, "error.<Key>", in the catalogues.
type Error struct {
	Code Code
	Key  string
	Args []any // name, value, name, value: fills the text's placeholders
}

// Fail makes an Error.
func Fail(code Code, key string, args ...any) error {
	return &Error{Code: code, Key: key, Args: args}
}

func (e *Error) Error() string {
	if len(e.Args) == 0 {
		return e.Key
	}
	return fmt.Sprint(e.Key, e.Args)
}

// CodeOf returns the code of err, which is Internal for errors that this package did not make.
func CodeOf(err error) Code {
	if failure, ok := errors.AsType[*Error](err); ok {
		return failure.Code
	}
	return Internal
}
