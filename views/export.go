package views

import (
	"cmp"
	"context"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"io"
	"strings"

	"github.com/a-h/templ"

	"github.com/proofpin/proofpin/review"
	"github.com/proofpin/proofpin/review/prompt"
)

// exported is a report laid out as sections, which the HTML and the Markdown export each write in their own way.
type exported struct {
	title, summary string
	groups         []exportedGroup
}

type exportedGroup struct {
	heading string
	items   []exportedItem
}

type exportedItem struct {
	heading, status, place, comment string
	pictures                        []exportedPicture
	changes                         []string
	entries                         []review.Entry
	// record is a step as JSON.
	record string
}

type exportedPicture struct{ caption, imageID string }

func layOut(ctx context.Context, report review.Report) exported {
	var notes, markup, steps []exportedItem
	accepted := 0
	for _, note := range report.Notes {
		notes = append(notes, exportNote(ctx, note))
		if note.Proof.Accepted {
			accepted++
		}
	}
	for _, sent := range report.Markup {
		name := cmp.Or(sent.Name, T(ctx, "export.picture"))
		markup = append(markup, exportedItem{heading: name, pictures: []exportedPicture{{name, cmp.Or(sent.CopyID, sent.ImageID)}}})
	}
	for _, step := range report.Steps {
		// Marshal escapes < and >, and no string in JSON holds a line end, so the record cannot close its block.
		record, _ := json.MarshalIndent(step, "", "  ")
		heading := T(ctx, "export.step", "Number", step.Number, "Title", step.Title)
		steps = append(steps, exportedItem{heading: heading, pictures: beforeAndAfter(ctx, step.Before, step.After), record: string(record)})
	}
	return exported{
		title:   report.Task.Title,
		summary: T(ctx, "export.summary", "Count", len(notes), "Accepted", accepted),
		groups:  []exportedGroup{{T(ctx, "panel.notes"), notes}, {T(ctx, "export.markup"), markup}, {T(ctx, "panel.steps"), steps}},
	}
}

func exportNote(ctx context.Context, note review.ReportedNote) exportedItem {
	anchor := note.Anchor
	anchor.Page.Route = prompt.Route(anchor.Page)
	before, after := note.Pictures()
	item := exportedItem{
		heading: T(ctx, "export.note", "Number", note.Number), place: whereabouts(anchor), comment: note.Comment,
		pictures: beforeAndAfter(ctx, before, after), changes: prompt.Changes(note.Proof.Finding), entries: note.Entries,
	}
	if note.Author != "" {
		item.heading += " · " + note.Author
	}
	if anchor.Agreement != nil {
		for _, value := range anchor.Agreement.Changes() {
			if change := value.Line(); !strings.Contains(note.Comment, change) {
				item.changes = append(item.changes, change)
			}
		}
	}
	var status []string
	if note.Proof.Verdict != "" {
		status = append(status, T(ctx, "proof.verdict."+string(note.Proof.Verdict)))
	}
	switch {
	case note.Proof.Accepted:
		status = append(status, T(ctx, "export.accepted"))
	case note.Proof.Relapse != "":
		status = append(status, T(ctx, "export.relapse."+string(note.Proof.Relapse)))
	}
	item.status = strings.Join(status, " · ")
	return item
}

func beforeAndAfter(ctx context.Context, before, after string) (pictures []exportedPicture) {
	if before != "" {
		pictures = append(pictures, exportedPicture{T(ctx, "export.before"), before})
	}
	if after != "" {
		pictures = append(pictures, exportedPicture{T(ctx, "export.after"), after})
	}
	return pictures
}

func speakerOf(ctx context.Context, entry review.Entry) string {
	name := cmp.Or(entry.Author, T(ctx, "thread.owner"))
	if entry.ByAgent {
		name = cmp.Or(entry.Author, T(ctx, "thread.agent"))
	}
	if entry.Status != "" {
		name += " · " + T(ctx, "thread.status."+string(entry.Status))
	}
	return name
}

// embedded writes a picture into the page, without holding its encoding in memory.
func embedded(report review.Report, picture exportedPicture) templ.Component {
	return templ.ComponentFunc(func(_ context.Context, w io.Writer) error {
		image, err := report.Image(picture.imageID)
		if err != nil {
			return err
		}
		fmt.Fprintf(w, `<img alt="%s" src="data:%s;base64,`, templ.EscapeString(picture.caption), image.Type)
		encoder := base64.NewEncoder(base64.StdEncoding, w)
		if _, err := encoder.Write(image.Bytes); err != nil {
			return err
		}
		_ = encoder.Close()
		_, err = io.WriteString(w, `">`)
		return err
	})
}
