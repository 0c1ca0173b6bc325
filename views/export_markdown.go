package views

import (
	"context"
	"fmt"
	"strings"

	"github.com/proofpin/proofpin/review"
)

// ExportMarkdown writes a review for a pull request. keep stores a picture, and returns the address to link it by.
func ExportMarkdown(ctx context.Context, report review.Report, keep func(review.Image) (string, error)) (string, error) {
	page := layOut(ctx, report)
	blocks := []string{"# " + inline(page.title), page.summary}
	for _, group := range page.groups {
		if len(group.items) > 0 {
			blocks = append(blocks, "## "+group.heading)
		}
		for _, item := range group.items {
			pictures, err := pictureTable(report, item.pictures, keep)
			if err != nil {
				return "", err
			}
			blocks = append(blocks, markdownItem(ctx, item, pictures)...)
		}
	}
	return strings.Join(blocks, "\n\n") + "\n", nil
}

func markdownItem(ctx context.Context, item exportedItem, pictures string) []string {
	blocks := []string{"### " + inline(strings.TrimSuffix(item.heading+" · "+item.status, " · "))}
	var changes []string
	for _, change := range item.changes {
		changes = append(changes, "- "+inline(change))
	}
	for _, block := range []string{inline(item.place), quoted(item.comment), pictures, strings.Join(changes, "\n")} {
		if block != "" {
			blocks = append(blocks, block)
		}
	}
	for _, entry := range item.entries {
		blocks = append(blocks, "**"+inline(speakerOf(ctx, entry))+"**", quoted(entry.Text))
	}
	if item.record != "" {
		blocks = append(blocks, "<details><summary>"+T(ctx, "export.record")+"</summary>", "```json\n"+item.record+"\n```", "</details>")
	}
	return blocks
}

func pictureTable(report review.Report, pictures []exportedPicture, keep func(review.Image) (string, error)) (string, error) {
	var captions, links []string
	for _, picture := range pictures {
		image, err := report.Image(picture.imageID)
		if err != nil {
			return "", err
		}
		address, err := keep(image)
		if err != nil {
			return "", err
		}
		captions = append(captions, inline(picture.caption))
		links = append(links, fmt.Sprintf("![%s](<%s>)", inline(picture.caption), address))
	}
	if len(links) < 2 {
		return strings.Join(links, ""), nil
	}
	return "| " + strings.Join(captions, " | ") + " |\n|---|---|\n| " + strings.Join(links, " | ") + " |", nil
}

// inline returns text as one line that Markdown shows as it is.
func inline(text string) string {
	var escaped strings.Builder
	startsBlock := true
	for _, r := range strings.Join(strings.Fields(text), " ") {
		// At the start of a line, and after digits there, more characters have a meaning.
		if strings.ContainsRune("\\`*_[]<>#|~&$", r) || startsBlock && strings.ContainsRune("-+=.):", r) {
			escaped.WriteByte('\\')
		}
		escaped.WriteRune(r)
		startsBlock = startsBlock && r >= '0' && r <= '9'
	}
	return escaped.String()
}

func quoted(text string) string {
	var lines []string
	for line := range strings.Lines(review.Typed(text)) {
		lines = append(lines, strings.TrimSpace("> "+inline(line)))
	}
	return strings.Join(lines, "\n")
}
