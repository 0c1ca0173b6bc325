package prompt

import (
	"net/url"
	"regexp"
	"strings"
	"sync"

	"github.com/proofpin/proofpin/review"
)

var (
	// parameter matches name=value in a query or a fragment, in HTML too, where & is written &amp;.
	parameter   = lazyPattern(`([?&#;])([\w.%\[\]-]+)=([^&#\s"'<>]+)`)
	secretName  = lazyPattern(`(?i)token|secret|passw|pwd|credential|signature|session|jwt|api.?key|access.?key|csrf|xsrf|bearer|authoriz|(^|[_.\[-])(key|auth|sig|code|otp|pass|sid|nonce|ticket)($|[_.\]-])`)
	secretValue = lazyPattern(`^(eyJ[\w-]+\.[\w-]+|(sk|pk|rk)[_-]\w{2,}[_-]\w{8,}|gh[pousr]_\w{20,}|[A-Za-z0-9+/_]{32,}={0,2}$)`)
)

func lazyPattern(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}

// redact hides the values of query parameters that look secret, wherever in text an address stands.
func redact(text string) string {
	if !strings.Contains(text, "=") {
		return text
	}
	return parameter().ReplaceAllStringFunc(text, func(match string) string {
		if !secret(match) {
			return match
		}
		name, _, _ := strings.Cut(match, "=")
		return name + "=REDACTED"
	})
}

func secret(match string) bool {
	name, value, _ := strings.Cut(match[1:], "=")
	if decoded, err := url.PathUnescape(value); err == nil {
		value = decoded
	}
	// A value may itself be an address, as in ?next=/reset?token=….
	return secretName().MatchString(name) || secretValue().MatchString(value) || redact(value) != value
}

// Route returns a page's route without the values that look secret, for anything that leaves Proofpin.
func Route(page review.Page) string { return redact(page.Route) }
