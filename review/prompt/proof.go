package prompt

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/proofpin/proofpin/review"
)

// proofBytes keeps a proof, with the words around it, under what clients cut.
const proofBytes = 7000

var verdicts = map[review.Verdict]string{
	review.Changed: "Changed. Compare the changes and the new picture with what the note asked for. Only the person can accept it.",
	review.Unchanged: "Unchanged. The target itself looks as it did, so your edit has probably missed it: another file, " +
		"a rule that loses to another, or a build that has not run. Correct that and reply done again, or say why it is right.",
	review.Gone: "Gone. The target is no longer on the page. If the note did not ask for that, put it back and reply done again.",
}

var obstacles = map[review.Obstacle]string{
	review.NoChecker:    "No open review page has made the check yet. The person will see its result.",
	review.NeedsState:   "A load of the page does not show the target as the person saw it. It is checked when they next get there.",
	review.Unrecognised: "The target was not found, and the page has changed too much to say that it is gone. See whether your edit broke the page.",
	review.PageBroken:   "The page did not load, or shows an error. See whether your edit broke it.",
	review.Redirected:   "The page went to another address. The target is checked when the person next gets there.",
	review.OtherScheme:  "The open review page has another colour scheme than the note.",
}

const laterCommentCounts = "Where the person's later comment asks for something else than the saved values, follow the comment."

// Proof renders a verdict for the agent whose work it is about. It is empty for a note with no live target.
func Proof(proof review.Proof) string {
	switch proof.Verdict {
	case "":
		return ""
	case review.NotChecked:
		return "Verdict: Not checked. " + obstacles[proof.Obstacle]
	}
	blocks := []string{"Verdict: " + verdicts[proof.Verdict]}
	switch unmet := proof.Unmet(); {
	case proof.Revised:
		blocks = append(blocks, laterCommentCounts)
	case unmet > 0 && proof.Verdict == review.Changed:
		blocks = append(blocks, fmt.Sprintf("The page lacks %d of the agreed values. Correct that and reply done again, or say why it is right.", unmet))
	case proof.IsOnlyMoved():
		blocks = append(blocks, "It has moved, though. If that is all that the note asked for, nothing is missing.")
	case proof.IsOnlyResized() && len(proof.Values) == 0:
		blocks = append(blocks, "Only its size differs, which an edit to something around it can cause. If you meant to change more, that has missed.")
	}
	if proof.After.ImageID != "" {
		blocks = append(blocks, "New picture: image "+proof.After.ImageID+".")
	}
	if data := describeFinding(proof.Finding); len(data.lines) > 0 {
		blocks = append(blocks, data.String(), dataWarning)
	}
	return strings.Join(blocks, "\n\n")
}

// Changes lists a finding's changes as Proof does, one to a line.
func Changes(finding review.Finding) []string { return describeFinding(finding).lines }

func describeFinding(finding review.Finding) *pageData {
	data := &pageData{}
	for _, value := range finding.Values {
		switch {
		case finding.Revised:
			data.add("now", value.Property+": "+value.Actual+" (saved: "+value.Agreed+")", shortFact)
		case value.Met:
			data.add("as agreed", value.Property+": "+value.Agreed, shortFact)
		default:
			data.add("NOT as agreed", value.Property+" is "+value.Actual+" instead of "+value.Agreed, shortFact)
		}
	}
	for _, difference := range finding.Differences {
		data.add(string(difference.Kind), describeDifference(difference), longFact)
	}
	more := finding.More
	for ; len(data.String()) > proofBytes; more++ {
		data.lines = data.lines[:len(data.lines)-1]
	}
	if more > 0 {
		data.add("more", fmt.Sprintf("%d further changes", more), shortFact)
	}
	return data
}

func describeDifference(d review.Difference) string {
	old, now := d.Old, d.New
	switch d.Kind {
	case review.InPicture:
		return "it is drawn differently, with the same text and styles"
	case review.InDetail:
		return "something inside it differs"
	case review.PartGone:
		return d.Name
	case review.PartBack:
		return "it is on the page again"
	case review.InContents:
		now += " elements"
	case review.InText:
		old, now = strconv.Quote(redact(old)), strconv.Quote(redact(now))
	case review.InStyle:
		old, now = cmp.Or(old, "(none)"), cmp.Or(now, "(none)")
	}
	if d.Part != "" {
		now += " (in " + d.Part + ")"
	}
	return d.Name + " " + old + " → " + now
}
