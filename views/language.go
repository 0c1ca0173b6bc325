package views

import (
	"net/http"
	"slices"
	"sync"

	"golang.org/x/text/language"
)

// Language is the code of a language that has catalogues.
type Language string

// English is the language of the source texts, of agents and of the command line.
const English Language = "en"

// Languages lists every language, English first.
var Languages = []Language{English, "es", "ja"}

// ownNames are the same in every catalogue, so that people find their language on a page that they cannot read.
var ownNames = map[Language]string{English: "English", "es": "Español", "ja": "日本語"}

// LanguagePath is where the switch sends its choice.
const LanguagePath = Root + "/language"

// LanguageCookie holds that choice. Previews read it for their own pages, and its prefix keeps it from the app.
const LanguageCookie = "proofpin_language"

// Known reports whether the language has catalogues.
func (l Language) Known() bool { return slices.Contains(Languages, l) }

// LanguageOf returns the language that was chosen with the switch, else the best for the browser.
func LanguageOf(r *http.Request) Language {
	if cookie, err := r.Cookie(LanguageCookie); err == nil && Language(cookie.Value).Known() {
		return Language(cookie.Value)
	}
	_, index := language.MatchStrings(matcher(), r.Header.Get("Accept-Language"))
	return Languages[index]
}

var matcher = sync.OnceValue(func() language.Matcher {
	var tags []language.Tag
	for _, code := range Languages {
		tags = append(tags, language.Make(string(code)))
	}
	return language.NewMatcher(tags)
})
