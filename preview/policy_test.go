package preview

import (
	"regexp"
	"strings"
	"testing"
)

var testNeeds = needs{origin: "http://preview:1", upstream: "https://app:2", nonce: "N"}

func TestPoliciesAreLoosenedOnlyForCapture(t *testing.T) {
	for strict, want := range map[string]string{
		"object-src 'none'":  "object-src 'none'",
		"default-src 'self'": "default-src 'self'; img-src 'self' data: blob:",
		"default-src 'none'": "default-src 'none'; script-src http://preview:1/__proofpin/; connect-src 'self'; img-src data: blob:",

		"SCRIPT-SRC 'unsafe-inline'":                  "script-src 'unsafe-inline' http://preview:1/__proofpin/",
		"script-src 'nonce-a' 'strict-dynamic'":       "script-src 'nonce-a' 'strict-dynamic' 'nonce-N'",
		"script-src 'none'; script-src-elem cdn.test": "script-src 'none'; script-src-elem cdn.test http://preview:1/__proofpin/",
		"img-src a.test, img-src b.test":              "img-src a.test data: blob:, img-src b.test data: blob:",
		"require-trusted-types-for 'script'":          "require-trusted-types-for 'script'",
		"upgrade-insecure-requests":                   "",
		"font-src https://app:2/Fonts/ other:2":       "font-src https://app:2/Fonts/ other:2 http://preview:1/Fonts/",
		"font-src https:":                             "font-src https: http://preview:1",
		"connect-src 'self' wss://app:2":              "connect-src 'self' wss://app:2 ws://preview:1",
	} {
		equal(t, editPolicyList(strict, testNeeds.loosen), want)
	}
}

func TestOnlyTheChromeMayFrame(t *testing.T) {
	shown := openApp(t, page(document,
		"X-Frame-Options", "DENY",
		policyHeader, "frame-ancestors 'none'; script-src 'strict-dynamic'",
		policyHeader+"-Report-Only", "frame-ancestors 'none'; img-src 'self'",
	)).get("/", navigate...)
	nonce := regexp.MustCompile(`nonce="(\w+)"`).FindStringSubmatch(shown.body)[1]
	equal(t, shown.header.Get("X-Frame-Options"), "")
	equal(t, strings.Join(shown.header[policyHeader], ", "),
		"script-src 'strict-dynamic' 'nonce-"+nonce+"', frame-ancestors 'self' http://127.0.0.1:7420")
	equal(t, shown.header.Get(policyHeader+"-Report-Only"), "img-src 'self' data: blob:")
}

func FuzzPolicy(f *testing.F) {
	f.Add("default-src 'none'; script-src app:2/a 'strict-dynamic', img-src https:")
	f.Fuzz(func(t *testing.T, list string) {
		loosened := editPolicyList(list, testNeeds.loosen)
		for _, unsafe := range []string{"'unsafe-", "*", "\n"} {
			if !strings.Contains(strings.ToLower(list), unsafe) && strings.Contains(loosened, unsafe) {
				t.Errorf("%q became %q", list, loosened)
			}
		}
	})
}
