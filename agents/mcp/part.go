package mcp

import (
	"fmt"

	"github.com/proofpin/proofpin/review"
	"github.com/proofpin/proofpin/review/prompt"
)

// choosePart returns a part by its number, where 0 means the first.
func choosePart(parts []prompt.Part, number int) (prompt.Part, int, error) {
	if number < 0 || number > len(parts) {
		return prompt.Part{}, 0, review.Fail(review.NotFound, "part_missing", "Parts", len(parts))
	}
	number = max(number, 1)
	return parts[number-1], number, nil
}

// partOf returns one part of a long text, and says how to get the next.
func partOf(parts []prompt.Part, number int, tool string) (string, error) {
	part, number, err := choosePart(parts, number)
	if number < len(parts) {
		part.Markdown += fmt.Sprintf("\n\n---\nPart %d of %d. For more, call %s with part=%d.", number, len(parts), tool, number+1)
	}
	return part.Markdown, err
}
