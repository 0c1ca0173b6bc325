package review

import (
	"crypto/rand"
	"strings"
)

// NewID returns an identifier that reveals no count or order. It is valid in a URL, a host name and an HTML id.
func NewID() string {
	return strings.ToLower(rand.Text()[:12])
}
