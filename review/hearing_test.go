package review

import (
	"slices"
	"testing"
)

// cartHearing is about a button that said "Pay" in the person's state, and says "Pay for 0" after a load.
func cartHearing() (hearing Hearing) {
	emptied := func(l *Look) { l.Parts[0][0].Text = "Pay for 0" }
	hearing.Baseline = Baseline{Seen: buttonLook(), Reach: Altered, Loaded: buttonLook(emptied)}
	hearing.Looks.Before, hearing.Source = buttonLook(), FromLoad
	return hearing
}

func (h *Hearing) load(styles map[string]string) Proof {
	h.Sighting.Look = buttonLook(func(l *Look) { l.Parts[0][0].Text, l.Styles[0] = "Pay for 0", styles })
	outcome := h.Outcome()
	if h.Proof = outcome.Proof; outcome.Looks != nil {
		h.Looks = *outcome.Looks
	}
	return h.Proof
}

func boxStyles(padding, border string) map[string]string {
	return map[string]string{"padding": padding, "border": border}
}

func TestALaterTryIsMeasuredFromTheLastLoad(t *testing.T) {
	hearing := cartHearing()
	hearing.load(boxStyles("9px", "1px solid red"))
	hearing.Looks = Looks{Before: hearing.Looks.After}
	if again := hearing.load(boxStyles("9px", "1px solid red")); again.Obstacle != NeedsState {
		t.Errorf("an edit could show only in the person's state, but got %+v", again.Finding)
	}
	want := []Difference{{Kind: InStyle, Name: "border", Old: "1px solid red", New: "none"}}
	if second := hearing.load(boxStyles("9px", "none")); !slices.Equal(second.Differences, want) {
		t.Errorf("got %+v", second.Finding)
	}
	thread := Thread{FrameID: "first", Proof: hearing.Proof}
	whole := NewReportedNote(thread, hearing.Baseline, hearing.Looks).Proof
	if len(whole.Differences) != 2 || whole.Before.FrameID != "first" {
		t.Errorf("an export shows both tries, but got %+v", whole)
	}
	if undone := hearing.load(boxStyles("8px", "1px solid red")); undone.Verdict != Changed {
		t.Errorf("putting it all back is a change, but got %+v", undone.Finding)
	}
}

func TestWhatWasAcceptedAfterALoadIsWatchedByLoading(t *testing.T) {
	hearing := cartHearing()
	hearing.load(boxStyles("9px", "1px solid red"))
	hearing.Proof.Accepted = true
	if kept := hearing.load(boxStyles("9px", "1px solid red")); !kept.Accepted || kept.Stage != "" {
		t.Errorf("got %+v", kept)
	}
	if undone := hearing.load(boxStyles("8px", "1px solid red")); undone.Relapse != Reverted {
		t.Errorf("got %+v", undone)
	}
}

func TestTheSameDialogForAnotherRowIsNotFlagged(t *testing.T) {
	accepted := func(l *Look) { l.Styles[0]["padding"] = "9px" }
	for want, now := range map[Relapse]*Look{
		"":           buttonLook(accepted, func(l *Look) { l.Parts[0][0].Text = "Pay another" }),
		ChangedAgain: buttonLook(func(l *Look) { l.Styles[0]["padding"] = "20px" }),
		Reverted:     buttonLook(),
	} {
		hearing := Hearing{Proof: Proof{Verdict: Changed, Accepted: true}, Looks: Looks{Before: buttonLook(), After: buttonLook(accepted)},
			Baseline: Baseline{Seen: buttonLook(), Reach: Enclosed}, Sighting: Sighting{Look: now}, Source: FromPreview}
		if got := hearing.Outcome().Proof.Relapse; got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestElementsThatLieFurtherApartAreChanged(t *testing.T) {
	pair := func(l *Look) { l.Parts = append(l.Parts, l.Parts[0]) }
	moved := func(l *Look) { l.Bounds.X -= 36 }
	if found := differences(*buttonLook(pair), *buttonLook(pair, moved)); counts(found) {
		t.Errorf("they moved together, but got %v", found)
	}
	if found := differences(*buttonLook(pair), *buttonLook(pair, moved, func(l *Look) { l.Bounds.Width += 36 })); !counts(found) {
		t.Errorf("got %v", found)
	}
}
