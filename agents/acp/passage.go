package acp

import (
	"strings"
	"unicode/utf8"
)

// A text is written and rendered again each time it grows, so a long one is cut into passages. A passage ends between
// paragraphs once it has passageSize bytes, and wherever it can at maxPassage.
const (
	passageSize = 4 << 10
	maxPassage  = 32 << 10
)

// extend adds a chunk to a passage of Markdown. If that fills it, rest begins the next passage.
func extend(passage, chunk string) (extended, rest string, full bool) {
	text := passage + chunk
	window := text[:min(len(text), maxPassage)]
	for from := max(passageSize, len(passage)-2); from < len(window); {
		gap := strings.Index(window[from:], "\n\n")
		cut := from + gap + 2
		if gap < 0 || cut == len(window) {
			break
		}
		// An indented line continues a list.
		if !strings.ContainsRune(" \t\n", rune(text[cut])) && openFence(text[:cut]) == "" {
			return text[:cut], text[cut:], true
		}
		from = cut - 1
	}
	if len(text) <= maxPassage {
		return text, "", false
	}
	cut := strings.LastIndexByte(window, '\n') + 1
	if cut < passageSize {
		cut = strings.LastIndexByte(window, ' ') + 1
	}
	if cut < passageSize {
		cut = maxPassage
		for cut > passageSize && !utf8.RuneStart(text[cut]) {
			cut--
		}
	}
	if fence := openFence(text[:cut]); fence != "" && len(fence) < passageSize/2 {
		return text[:cut], fence + "\n" + text[cut:], true
	}
	return text[:cut], text[cut:], true
}

// openFence returns the fence of the code block in which the text ends, if it ends in one.
func openFence(text string) (open string) {
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		if !strings.HasPrefix(line, "```") && !strings.HasPrefix(line, "~~~") {
			continue
		}
		fence := line[:len(line)-len(strings.TrimLeft(line, line[:1]))]
		if open == "" {
			open = fence
		} else if fence == line && strings.HasPrefix(fence, open) {
			open = ""
		}
	}
	return open
}
