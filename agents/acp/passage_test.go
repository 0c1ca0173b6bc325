package acp

import (
	"strings"
	"testing"
	"unicode/utf8"
)

func passagesOf(text string, chunkSize int) []string {
	passages := []string{""}
	for runes := []rune(text); len(runes) > 0; runes = runes[min(chunkSize, len(runes)):] {
		for chunk := string(runes[:min(chunkSize, len(runes))]); chunk != ""; {
			var full bool
			if passages[len(passages)-1], chunk, full = extend(passages[len(passages)-1], chunk); full {
				passages = append(passages, "")
			}
		}
	}
	return passages
}

func FuzzPassagesLoseNothing(f *testing.F) {
	for _, piece := range []string{"word ", "A paragraph.\n\n", "- item\n\n  more\n\n", "语", "\n"} {
		f.Add(piece, uint16(7))
		f.Add(piece, uint16(60_000))
	}
	f.Fuzz(func(t *testing.T, piece string, chunkSize uint16) {
		if piece == "" || !utf8.ValidString(piece) || strings.ContainsAny(piece, "`~") {
			return
		}
		text := strings.Repeat(piece, 1+3*maxPassage/len(piece))
		passages := passagesOf(text, int(chunkSize)+1)
		if strings.Join(passages, "") != text {
			t.Fatal("the passages are not the text")
		}
		for _, passage := range passages {
			if len(passage) > maxPassage || !utf8.ValidString(passage) {
				t.Fatalf("a passage of %d bytes is too long or cuts a character", len(passage))
			}
		}
	})
}

func TestCodeStaysCodeAcrossPassages(t *testing.T) {
	passages := passagesOf("```go\n"+strings.Repeat("a()\n\n", maxPassage/4)+"```\n\nAfter.", 11)
	if len(passages) != 3 || !strings.HasPrefix(passages[1], "```\n") || passages[2] != "After." {
		t.Fatalf("got %d passages: %.20q", len(passages), passages)
	}
}
