package views

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// sources returns the hand-written code of the product with one of the extensions.
func sources(t *testing.T, extensions ...string) string {
	var code strings.Builder
	err := filepath.WalkDir("..", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() && slices.Contains([]string{"node_modules", "dist", "e2e", "capture-js", ".git"}, entry.Name()) {
			return fs.SkipDir
		}
		if err == nil && slices.Contains(extensions, filepath.Ext(path)) && !strings.HasSuffix(path, "_test.go") {
			var content []byte
			content, err = os.ReadFile(path)
			code.Write(content)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return code.String()
}

func TestEveryKeyInTheCodeHasAText(t *testing.T) {
	texts := catalogues[English]().plain
	goCode := sources(t, ".go", ".templ")
	for _, use := range []struct{ code, pattern, prefix string }{
		{goCode, `\bT\(ctx, "([\w.]+\w)"[,)]`, ""},
		{goCode, `\bFail\([\w.]+, "(\w+)"`, "error."},
		{goCode, `\bCheckSize\(.*, "(\w+)"\)`, "error."},
		{sources(t, ".js"), `\bt\("([\w.]+)"`, "js."},
	} {
		matches := regexp.MustCompile(use.pattern).FindAllStringSubmatch(use.code, -1)
		if len(matches) == 0 {
			t.Errorf("nothing matches %s", use.pattern)
		}
		for _, match := range matches {
			if texts[use.prefix+match[1]] == "" {
				t.Errorf("no English text for %s%s", use.prefix, match[1])
			}
		}
	}
}

func TestEveryLanguageHasEveryTextWithItsPlaceholders(t *testing.T) {
	placeholders := func(text string) []string {
		return slices.Compact(slices.Sorted(slices.Values(regexp.MustCompile(`{+\.?\w+}+`).FindAllString(text, -1))))
	}
	english := catalogues[English]().plain
	for _, language := range Languages {
		texts := catalogues[language]().plain
		if !maps.EqualFunc(english, texts, func(string, string) bool { return true }) {
			t.Errorf("%s has %d texts, and English %d", language, len(texts), len(english))
		}
		for key, text := range english {
			if texts[key] == "" || !slices.Equal(placeholders(text), placeholders(texts[key])) {
				t.Errorf("%s: %s is %q, for %q", language, key, texts[key], text)
			}
		}
	}
}
