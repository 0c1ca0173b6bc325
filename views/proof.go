package views

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/proofpin/proofpin/review"
)

// cardChanges is how many changes a card lists. The comparison has the rest.
const cardChanges = 3

var verdictIcons = map[review.Verdict]string{
	review.Changed: "diff", review.Unchanged: "equal", review.Gone: "circle-slash", review.NotChecked: "clock",
}

func relapseKey(proof review.Proof) string {
	if proof.Relapse == review.ChangedAgain && proof.IsOnlyResized() && proof.Unmet() == 0 {
		return "proof.relapse.resized"
	}
	return "proof.relapse." + string(proof.Relapse)
}

// firstOf lists one more than the limit if that is the last, since "and 1 more" would take its line.
func firstOf(differences []review.Difference, limit int) []review.Difference {
	if len(differences) <= limit+1 {
		return differences
	}
	return differences[:limit]
}

// aroundDifference splits a text into the words that another starts with too, its own, and those that both end with.
func aroundDifference(text, other string) (lead, own, tail string) {
	a, b := strings.SplitAfter(text, " "), strings.SplitAfter(other, " ")
	start, end, shorter := 0, 0, min(len(a), len(b))
	for start < shorter && a[start] == b[start] {
		start++
	}
	for start+end < shorter && a[len(a)-1-end] == b[len(b)-1-end] {
		end++
	}
	return strings.Join(a[:start], ""), strings.Join(a[start:len(a)-end], ""), strings.Join(a[len(a)-end:], "")
}

// proofQueue is what the scripts are told of a task's open proofs.
type proofQueue struct {
	Awaiting []queuedProof
	Relapsed int
	// Due changes whenever the outstanding checks do, and is empty if there are none.
	Due string
}

type queuedProof struct {
	ID     string `json:"id"`
	Number int    `json:"number"`
}

func queueOf(proofs []review.Proof) proofQueue {
	queue := proofQueue{Awaiting: []queuedProof{}}
	var due strings.Builder
	for _, proof := range proofs {
		if proof.Awaits() {
			queue.Awaiting = append(queue.Awaiting, queuedProof{proof.NoteID, proof.Number})
		}
		if proof.Awaits() && proof.Relapse != "" {
			queue.Relapsed++
		}
		if proof.Stage != "" {
			fmt.Fprint(&due, proof.Number, proof.Stage, proof.Round, ";")
		}
	}
	queue.Due = due.String()
	return queue
}

// aligned places a picture so that its target's top left corner is the origin.
func aligned(shot review.Shot) review.Rect {
	return review.Rect{X: shot.Clip.X - shot.Bounds.X, Y: shot.Clip.Y - shot.Bounds.Y, Size: shot.Clip.Size}
}

// commonView is the box around a proof's pictures, once they are aligned.
func commonView(proof review.Proof) review.Rect {
	a, b := aligned(proof.Before), aligned(proof.After)
	if proof.After.ImageID == "" {
		return a
	}
	corner := review.Point{X: min(a.X, b.X), Y: min(a.Y, b.Y)}
	size := review.Size{Width: max(a.X+a.Width, b.X+b.Width) - corner.X, Height: max(a.Y+a.Height, b.Y+b.Height) - corner.Y}
	return review.Rect{Point: corner, Size: size}
}

// isWide reports whether a proof's pictures are larger one above the other.
func isWide(proof review.Proof) bool {
	view := commonView(proof)
	return view.Width > 320 && view.Width > 2.5*view.Height
}

func hasPair(proof review.Proof) bool { return proof.Before.ImageID != "" && proof.After.ImageID != "" }

func viewBox(box review.Rect) string {
	return strings.Join([]string{decimal(box.X), decimal(box.Y), decimal(box.Width), decimal(box.Height)}, " ")
}

var (
	plainColour  = regexp.MustCompile(`^(#[\da-f]{3,8}|(rgba?|hsla?|oklch|oklab|lab|lch)\([\d\s.,%/-]+\))$`)
	opaqueColour = regexp.MustCompile(`rgb\((\d+), (\d+), (\d+)\)`)
)

// withHexColours writes computed colours as stylesheets mostly do.
func withHexColours(value string) string {
	return opaqueColour.ReplaceAllStringFunc(value, func(colour string) string {
		var red, green, blue uint8
		if _, err := fmt.Sscanf(colour, "rgb(%d, %d, %d)", &red, &green, &blue); err != nil {
			return colour
		}
		return fmt.Sprintf("#%02x%02x%02x", red, green, blue)
	})
}
