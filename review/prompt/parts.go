package prompt

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/proofpin/proofpin/review"
)

// MCP clients cut a tool's text from about 10 KB, and drop pictures when there are many.
const (
	partBytes    = 8000
	partPictures = 4
)

// Part is as much of a message as fits in one tool result.
type Part struct {
	Markdown string
	Pictures []review.Picture
}

// Parts splits Markdown between notes where it can, and gives each picture to the part that its note starts in.
func Parts(markdown string, pictures []review.Picture) []Part {
	unplaced := map[int][]review.Picture{}
	for _, picture := range pictures {
		unplaced[picture.Number] = append(unplaced[picture.Number], picture)
	}
	parts := []Part{{}}
	for index, section := range sections(markdown) {
		// The first section is no note, even if it is typed text that starts like one.
		var number int
		if index > 0 {
			_, _ = fmt.Sscanf(section, noteHeading+"%d", &number)
		}
		own := unplaced[number]
		delete(unplaced, number)
		for section != "" || len(own) > 0 {
			last := &parts[len(parts)-1]
			fits := len(last.Markdown)+len(section) <= partBytes && len(last.Pictures)+len(own) <= partPictures
			// What no part could hold whole starts in this one, so that no part is nearly empty.
			oversize := len(section) > partBytes && len(last.Markdown) < partBytes/2
			if !fits && !oversize && (last.Markdown != "" || len(last.Pictures) > 0) {
				parts = append(parts, Part{})
				continue
			}
			end, count := cutPoint(section, partBytes-len(last.Markdown)), min(len(own), partPictures-len(last.Pictures))
			last.Markdown += section[:end]
			last.Pictures = append(last.Pictures, own[:count]...)
			section, own = section[end:], own[count:]
		}
	}
	return parts
}

// sections cuts before each note's heading. The first section, which may be empty, is what precedes the notes.
func sections(markdown string) []string {
	pieces := strings.Split(markdown, "\n"+noteHeading)
	for i := range pieces[1:] {
		pieces[i] += "\n"
		pieces[i+1] = noteHeading + pieces[i+1]
	}
	return pieces
}

// cutPoint returns the longest length up to room that ends on a whole character.
func cutPoint(text string, room int) int {
	if len(text) <= room {
		return len(text)
	}
	for end := room; end > room-utf8.UTFMax; end-- {
		if utf8.RuneStart(text[end]) {
			return end
		}
	}
	return room
}
