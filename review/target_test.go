package review

import (
	"errors"
	"strings"
	"testing"
)

func TestParseTarget(t *testing.T) {
	local := Target{Origin: "http://localhost:3000", Route: "/"}
	for want, spellings := range map[Target][]string{
		local: {
			"3000", ":3000", "03000", "３０００", " 3000\r\n", "\ufeff3000\u200b", "localhost:3000", "0.0.0.0:3000", "[::]:3000",
			"HTTP://LOCALHOST:3000/", "http://0.0.0.0:3000", `"localhost:3000"`, "<http://localhost:3000/>", "“3000”",
		},
		{Origin: local.Origin, Route: "/a?b"}:         {"localhost:3000/a?b", "3000/a?b", ":3000/a?b"},
		{Origin: local.Origin, Route: "/?q=1#Top"}:    {"localhost:3000?q=1#Top"},
		{Origin: local.Origin, Route: "/A%20b/100%"}:  {"localhost:3000/A b/100%"},
		{Origin: local.Origin, Route: "/@me"}:         {"localhost:3000/@me"},
		{Origin: local.Origin, Route: "/？"}:           {"localhost:3000/？", "3000/？"},
		{Origin: "http://localhost", Route: "/"}:      {"localhost", "80", "http://localhost:80"},
		{Origin: "https://shop.test", Route: "/"}:     {"https://Shop.test:443", "shop.test:443"},
		{Origin: "http://shop.localhost", Route: "/"}: {"shop.localhost"},
		{Origin: "http://[::1]:5173", Route: "/"}:     {"[::1]:5173", "http://[::1]:5173/"},
		{Origin: "http://127.0.0.1:8000", Route: "/"}: {"127.0.0.1:8000"},
		{Path: "/home/a b/é.html"}:                    {"file:///home/a%20b/%C3%A9.html", "FILE://localhost/home/a b/é.html#top", "'/home/a b/é.html'"},
		{Path: "/a/100%.html"}:                        {"file:///a/100%.html", "file:///a/100%25.html"},
		{Path: "C:/site/index.html"}:                  {"file:///C:/site/index.html", "C:/site/index.html"},
		{Path: `C:\site\index.html`}:                  {`"C:\site\index.html"`},
		{Path: "my page.html"}:                        {"my page.html"},
		{Path: "404.html"}:                            {"404.html"},
		{Path: "./3000"}:                              {"./3000"},
	} {
		for _, typed := range spellings {
			if got, err := ParseTarget(typed); got != want || err != nil {
				t.Errorf("%q: got %+v, %v; want %+v", typed, got, err, want)
			}
		}
	}
}

func TestParseTargetRefuses(t *testing.T) {
	for key, spellings := range map[string][]string{
		"target_invalid": {
			"", `""`, "0", "65536", "localhost:abc", "http://", "http://:3000", "ftp://localhost", "http://a b", "a\x00b",
			"file://elsewhere/a.html", "http://::1:3000", "http:/localhost:3000", "http//localhost:3000",
		},
		"target_credentials": {"http://me:secret@localhost:3000", "me:secret@localhost:3000/a"},
	} {
		for _, typed := range spellings {
			_, err := ParseTarget(typed)
			if failure, ok := errors.AsType[*Error](err); !ok || failure.Key != key || strings.Contains(err.Error(), "secret") {
				t.Errorf("%q: got %v, want %s", typed, err, key)
			}
		}
	}
}

func FuzzParseTarget(f *testing.F) {
	for _, seed := range []string{"3000", "[::1]:80/a?b#c", "HTTPS://a.test", "file:///a%20b", "'x y'"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, typed string) {
		target, err := ParseTarget(typed)
		if err != nil {
			return
		}
		if (target.Origin == "") == (target.Path == "") {
			t.Fatalf("neither a server nor a path: %+v", target)
		}
		if again, err := ParseTarget(target.Origin); target.Origin != "" && (err != nil || again.Origin != target.Origin) {
			t.Fatalf("%+v reads back as %+v, %v", target, again, err)
		}
	})
}
