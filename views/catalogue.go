// Package views renders Proofpin's pages and their live fragments. Every text comes from the catalogues in locales/.
package views

import (
	"context"
	"embed"
	"errors"
	"io/fs"
	"maps"
	"strings"
	"sync"

	"github.com/BurntSushi/toml"
	"github.com/nicksnyder/go-i18n/v2/i18n"
	"golang.org/x/text/language"

	"github.com/proofpin/proofpin/review"
)

// Each noun has a catalogue for each language: locales/<noun>.<language>.toml.
//
//go:embed locales
var locales embed.FS

type catalogue struct {
	localizer *i18n.Localizer
	// plain holds each text as it is written, so that those without placeholders skip the templates.
	plain map[string]string
	// script holds the texts under [js], which the page hands to its scripts.
	script map[string]string
}

// catalogues parses each language when it is first used.
var catalogues = func() map[Language]func() catalogue {
	loaders := map[Language]func() catalogue{}
	for _, code := range Languages {
		loaders[code] = sync.OnceValue(func() catalogue { return load(locales, code) })
	}
	return loaders
}()

func load(files fs.FS, code Language) catalogue {
	bundle := i18n.NewBundle(language.Make(string(code)))
	bundle.RegisterUnmarshalFunc("toml", toml.Unmarshal)
	loaded := catalogue{localizer: i18n.NewLocalizer(bundle), plain: map[string]string{}, script: map[string]string{}}
	paths, _ := fs.Glob(files, "locales/*."+string(code)+".toml")
	for _, path := range paths {
		file, err := bundle.LoadMessageFileFS(files, path)
		if err != nil {
			panic(err)
		}
		for _, message := range file.Messages {
			loaded.plain[message.ID] = message.Other
			if name, ok := strings.CutPrefix(message.ID, "js."); ok {
				loaded.script[name] = message.Other
			}
		}
	}
	return loaded
}

// scriptTexts returns what the page hands to its scripts.
func (l Language) scriptTexts() map[string]string {
	texts := maps.Clone(catalogues[English]().script)
	maps.Copy(texts, catalogues[l]().script)
	return texts
}

// Text returns a text with its placeholders filled from name, value pairs. The value named Count chooses the plural.
// A text that the language lacks is given in English.
func (l Language) Text(key string, args ...any) string {
	texts := catalogues[l]()
	switch text, ok := texts.plain[key]; {
	case !ok && l != English:
		return English.Text(key, args...)
	case ok && len(args) == 0:
		return text
	}
	data := make(map[string]any, len(args)/2)
	for i := 0; i+1 < len(args); i += 2 {
		data[args[i].(string)] = args[i+1]
	}
	text, _ := texts.localizer.Localize(&i18n.LocalizeConfig{MessageID: key, TemplateData: data, PluralCount: data["Count"]})
	if text == "" {
		return key
	}
	return text
}

// Explain says what went wrong. It does not show people the details of an error that they cannot mend.
func (l Language) Explain(err error) string {
	if failure, ok := errors.AsType[*review.Error](err); ok {
		return l.Text("error."+failure.Key, failure.Args...)
	}
	return l.Text("error.internal")
}

// InEnglish explains any error to an agent or on the command line.
func InEnglish(err error) string {
	if review.CodeOf(err) == review.Internal {
		return err.Error()
	}
	return English.Explain(err)
}

// T returns a text in the language of the page.
func T(ctx context.Context, key string, args ...any) string {
	return audience(ctx).Language.Text(key, args...)
}
