package review

import (
	"net"
	"net/netip"
	"net/url"
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/width"
)

// Target is what a person asked to review: a server at Origin and Route, or else the file or folder at Path.
type Target struct {
	Origin, Route, Path string
}

var (
	schemePattern  = regexp.MustCompile(`^[a-zA-Z][a-zA-Z0-9+.-]+://`)
	mistypedScheme = regexp.MustCompile(`(?i)^https?(:/|;/|//)`)
	portPattern    = regexp.MustCompile(`^:?\d+$`)
	// Without a scheme, only a port or a name that no file has tells an address from a path.
	addressPattern = regexp.MustCompile(
		`(?i)^([^/\\@\s]+@)?(([\w.-]{2,}|\[[\da-f:.]+\]):\d+|([\w.-]+\.)?localhost(:[^/]*)?|\d+(\.\d+){3}|\[[\da-f:.]+\])$`)
	hostPattern  = regexp.MustCompile(`^[\pL\pN_.-]+$`)
	drivePattern = regexp.MustCompile(`^/[a-zA-Z]:/`)
)

// ParseTarget reads a target as people type or paste it. It does not look at the disk, so Path may not exist.
func ParseTarget(typed string) (Target, error) {
	invalid := Fail(Invalid, "target_invalid", "Target", typed)
	text := unwrap(typed)
	if text == "" || strings.ContainsFunc(text, unicode.IsControl) {
		return Target{}, invalid
	}
	// Input methods for East Asian languages type wide digits and colons.
	head, route := cutRoute(text)
	switch head = width.Fold.String(head); {
	case strings.HasPrefix(strings.ToLower(text), "file:"):
		return fileTarget(text, invalid)
	case schemePattern.MatchString(text):
		host, route := cutRoute(route[len("//"):])
		return serverTarget(head+"//"+host, route, invalid)
	case mistypedScheme.MatchString(text):
		return Target{}, invalid
	case portPattern.MatchString(head):
		head = "localhost:" + strings.TrimPrefix(head, ":")
	case !addressPattern.MatchString(head):
		return Target{Path: text}, nil
	}
	if strings.HasSuffix(head, ":443") {
		return serverTarget("https://"+head, route, invalid)
	}
	return serverTarget("http://"+head, route, invalid)
}

// cutRoute keeps the route as typed, because browsers accept more than url.Parse does.
func cutRoute(text string) (head, route string) {
	if end := strings.IndexAny(text, "/?#"); end >= 0 {
		return text[:end], text[end:]
	}
	return text, ""
}

// unwrap removes the spaces, invisible marks and quotes that copying leaves around a target.
func unwrap(text string) string {
	blank := func(r rune) bool { return unicode.IsSpace(r) || unicode.Is(unicode.Cf, r) }
	text = strings.TrimFunc(text, blank)
	for _, pair := range [][2]string{{`"`, `"`}, {"'", "'"}, {"`", "`"}, {"<", ">"}, {"“", "”"}, {"‘", "’"}} {
		if rest, opens := strings.CutPrefix(text, pair[0]); opens {
			if inner, closes := strings.CutSuffix(rest, pair[1]); closes {
				return strings.TrimFunc(inner, blank)
			}
		}
	}
	return text
}

func fileTarget(text string, invalid error) (Target, error) {
	address, err := url.Parse(text)
	if err != nil {
		address, err = url.Parse(strings.ReplaceAll(text, "%", "%25")) // a path put after file:// as it is
	}
	if err != nil || address.Path == "" || address.Host != "" && !strings.EqualFold(address.Host, "localhost") {
		return Target{}, invalid
	}
	if drivePattern.MatchString(address.Path) {
		return Target{Path: address.Path[1:]}, nil
	}
	return Target{Path: address.Path}, nil
}

func serverTarget(origin, route string, invalid error) (Target, error) {
	if strings.Contains(origin, "@") {
		return Target{}, Fail(Invalid, "target_credentials")
	}
	address, err := url.Parse(strings.ToLower(origin))
	if err != nil || address.Hostname() == "" {
		return Target{}, invalid
	}
	usualPort, known := map[string]string{"http": "80", "https": "443"}[address.Scheme]
	port := usualPort
	if address.Port() != "" {
		number, err := strconv.ParseUint(address.Port(), 10, 16)
		known = known && err == nil && number != 0
		port = strconv.FormatUint(number, 10)
	}
	host := address.Hostname()
	ip, err := netip.ParseAddr(host)
	if !known || err != nil && !hostPattern.MatchString(host) || ip.Zone() != "" {
		return Target{}, invalid
	}
	if ip.IsUnspecified() {
		host = "localhost" // servers print the address they listen on, which browsers refuse to visit
	}
	return Target{
		Origin: address.Scheme + "://" + strings.TrimSuffix(net.JoinHostPort(host, port), ":"+usualPort),
		Route:  "/" + strings.ReplaceAll(strings.TrimPrefix(route, "/"), " ", "%20"),
	}, nil
}
