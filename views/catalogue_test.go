package views

import (
	"io/fs"
	"maps"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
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

func TestEachTranslationSaysThatAModelMadeIt(t *testing.T) {
	for _, language := range Languages[1:] {
		paths, _ := fs.Glob(locales, "locales/*."+string(language)+".toml")
		for _, path := range paths {
			content, _ := locales.ReadFile(path)
			if first, _, _ := strings.Cut(string(content), "\n"); !strings.Contains(first, "model-translated") {
				t.Errorf("%s starts with %q", path, first)
			}
		}
	}
}

func TestAMissingTextIsGivenInEnglish(t *testing.T) {
	const sparse Language = "fr"
	files := fstest.MapFS{"locales/form.fr.toml": {Data: []byte("form.save = 'Enregistrer'\njs.undo = 'Annuler'")}}
	catalogues[sparse] = func() catalogue { return load(files, sparse) }
	defer delete(catalogues, sparse)
	scripts := sparse.scriptTexts()
	got := []string{sparse.Text("form.save"), sparse.Text("form.cancel"), sparse.Text("note.count", "Count", 1), scripts["undo"], scripts["copied"]}
	if want := []string{"Enregistrer", "Cancel", "1 note", "Annuler", "Copied."}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestTheSwitchWinsOverTheBrowsersLanguage(t *testing.T) {
	for _, test := range []struct{ accepted, chosen, want string }{
		{"", "", "en"},
		{"de-DE,de;q=0.9", "", "en"},
		{"es-419,es;q=0.9,en;q=0.8", "", "es"},
		{"de,ja;q=0.8,en;q=0.5", "", "ja"},
		{"ja-JP", "en", "en"},
		{"ja-JP", "klingon", "ja"},
	} {
		request := &http.Request{Header: http.Header{"Accept-Language": {test.accepted}, "Cookie": {LanguageCookie + "=" + test.chosen}}}
		if got := LanguageOf(request); string(got) != test.want {
			t.Errorf("%+v: got %s", test, got)
		}
	}
}

func TestEachShortcutIsDescribed(t *testing.T) {
	var page strings.Builder
	if err := Keys().Render(t.Context(), &page); err != nil || strings.Contains(page.String(), ">keys.") {
		t.Errorf("%v: %s", err, &page)
	}
}
