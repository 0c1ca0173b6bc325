package app_test

import (
	"fmt"
	"maps"
	"strconv"
	"sync"
	"testing"

	"pgregory.net/rapid"

	"github.com/proofpin/proofpin/app"
	"github.com/proofpin/proofpin/review"
)

func (d desk) propose(controls ...string) review.DecisionRef {
	proposal := review.Proposal{Title: "Card", HTML: review.Bundle("<p>Card")}
	for _, id := range controls {
		proposal.Controls = append(proposal.Controls, review.Control{ID: id, Type: review.ControlNumber, Value: "0", Max: 1000, Unit: "px"})
	}
	return must(d.ProposeDecision(ctx, d.agent, proposal))
}

func editing(ref review.DecisionRef, edits ...review.ControlEdit) review.DraftEdit {
	return review.DraftEdit{DecisionRef: ref, Edits: edits}
}

// tuningTab does what static/js/tune/outbox.js does.
type tuningTab struct {
	unacknowledged map[string]review.ControlEdit
	draft          review.Draft
}

func (tab *tuningTab) hear(draft review.Draft, sent []review.ControlEdit) {
	if draft.Revision > tab.draft.Revision {
		tab.draft = draft
	}
	for _, edit := range sent {
		if tab.unacknowledged[edit.Control] == edit {
			delete(tab.unacknowledged, edit.Control)
		}
	}
}

// Three tabs edit through a network that may deliver any request or answer late, twice or never. Each edit has a value of
// its own, so the draft shows which one won.
func TestDraftsConvergeUnderLostRepeatedAndReorderedEdits(t *testing.T) {
	t.Parallel()
	database, controls := newDesk(t), []string{"a", "b"}
	rapid.Check(t, func(t *rapid.T) {
		d := database.anotherTask()
		ref := d.propose(controls...)
		tabs := make([]tuningTab, 3)
		for i := range tabs {
			tabs[i].unacknowledged = map[string]review.ControlEdit{}
		}
		want := map[string]string{"a": "0", "b": "0"}
		newest := map[string]int64{} // by client and control
		var network []func()         // Nothing leaves it, so anything can arrive again.
		request := func(tab *tuningTab) func() func() {
			var sent []review.ControlEdit
			for _, control := range controls {
				if edit, ok := tab.unacknowledged[control]; ok {
					sent = append(sent, edit)
				}
			}
			return func() func() {
				// A new Tuner is a restarted server: only what is durable can stop a replay.
				draft := must(app.NewTuner(d.App).Edit(owner, editing(ref, sent...)))
				for _, edit := range sent {
					if key := edit.Client + edit.Control; edit.Sequence > newest[key] {
						newest[key], want[edit.Control] = edit.Sequence, edit.Value
					}
				}
				if !maps.Equal(draft.Values, want) {
					t.Fatalf("after %v the draft is %v, want %v", sent, draft.Values, want)
				}
				return func() { tab.hear(draft, sent) }
			}
		}
		var sequence int64
		t.Repeat(map[string]func(*rapid.T){
			"edit": func(t *rapid.T) {
				index, control := rapid.IntRange(0, 2).Draw(t, "tab"), rapid.SampledFrom(controls).Draw(t, "control")
				sequence++
				tabs[index].unacknowledged[control] = review.ControlEdit{Client: fmt.Sprint("tab", index), Sequence: sequence, Control: control, Value: fmt.Sprint(sequence)}
				arrive := request(&tabs[index])
				network = append(network, func() { network = append(network, arrive()) })
			},
			"deliver": func(t *rapid.T) {
				if len(network) > 0 {
					network[rapid.IntRange(0, len(network)-1).Draw(t, "packet")]()
				}
			},
		})
		// Each tab reconnects and replays, and then all get the last update.
		for i := range tabs {
			request(&tabs[i])()()
		}
		for _, tab := range tabs {
			if tab.hear(must(d.Draft(ctx, owner, ref)), nil); len(tab.unacknowledged) > 0 || !maps.Equal(tab.draft.Values, want) {
				t.Fatalf("a tab ends with %+v, want %v", tab, want)
			}
		}
	})
}

func TestEditsThatShareACommitFailAlone(t *testing.T) {
	d := newDesk(t)
	var controls []string
	for i := range 20 {
		controls = append(controls, fmt.Sprint("c", i))
	}
	ref, tuner := d.propose(controls...), app.NewTuner(d.App)
	var editors sync.WaitGroup
	for i, control := range controls {
		editors.Go(func() {
			_, err := tuner.Edit(owner, editing(ref, review.ControlEdit{Client: control, Sequence: 1, Control: control, Value: strconv.Itoa(1000 + i%2)}))
			if (keyOf(err) == "value_number") != (i%2 == 1) {
				t.Errorf("editor %d got %v", i, err)
			}
		})
	}
	editors.Wait()
	values := must(d.Draft(ctx, owner, ref)).Values
	for i, control := range controls {
		if want := []string{"1000", "0"}[i%2]; values[control] != want {
			t.Errorf("%s is %s, want %s", control, values[control], want)
		}
	}
}

func TestOneRevisionIsSavedOnceAndOnlyByAnEditor(t *testing.T) {
	d := newDesk(t)
	ref, tuner := d.propose("gap"), app.NewTuner(d.App)
	editor := review.Actor{ID: "e", Name: "Editor", Grants: map[string]review.Role{d.task.ID: review.Editor}}
	viewer := review.Actor{ID: "v", Grants: map[string]review.Role{d.task.ID: review.Viewer}}
	edit := editing(ref, review.ControlEdit{Client: "tab", Sequence: 1, Control: "gap", Value: "8"})
	picture := d.draft("").Picture
	save := review.DecisionSave{DraftEdit: editing(ref), Revision: 1, Before: picture, After: picture}

	for _, outsider := range []review.Actor{viewer, d.agent} {
		_, err := tuner.Edit(outsider, edit)
		for _, err := range []error{
			err, tuner.Reset(ctx, outsider, ref, "tab"), d.SaveDecision(ctx, outsider, save), d.DiscardDecision(ctx, outsider, ref),
			d.Tune(ctx, outsider, review.Tuning{TaskID: d.task.ID}),
		} {
			wantKey(t, err, "forbidden")
		}
	}
	_, err := d.Draft(ctx, d.agent, ref)
	wantKey(t, err, "forbidden")
	_, err = tuner.Edit(owner, editing(review.DecisionRef{TaskID: d.anotherTask().task.ID, DecisionID: ref.DecisionID}))
	wantKey(t, err, "decision_missing")

	revision := must(tuner.Edit(editor, edit)).Revision
	wantKey(t, d.SaveDecision(ctx, editor, save), "decision_stale")
	save.Revision = revision
	check(d.SaveDecision(ctx, editor, save))
	check(d.SaveDecision(ctx, owner, save))
	_, err = tuner.Edit(editor, edit)
	wantKey(t, err, "decision_saved")
	wantKey(t, d.DiscardDecision(ctx, editor, ref), "decision_saved")

	history, notes := must(d.Decisions(ctx, viewer, d.task.ID, 0)), d.pending()
	if len(history.Open) != 0 || history.Saved[0].SavedBy != "Editor" || len(notes) != 1 || notes[0].Comment != "Card\n--gap: 0px → 8px" || d.rows(t, "images") != 2 {
		t.Errorf("got %+v and notes %+v", history, notes)
	}
	check(d.DeleteNote(ctx, owner, review.NoteEdit{TaskID: d.task.ID, NoteID: notes[0].ID, Version: 1}))
	if saved := must(d.Decision(ctx, viewer, ref)); saved.Values["gap"] != "8" || d.rows(t, "images") != 0 {
		t.Errorf("deleting the note left %+v and %d pictures", saved, d.rows(t, "images"))
	}
}

func TestABundleIsKeptButServedOnlyWhileADecisionHasIt(t *testing.T) {
	d := newDesk(t)
	digest := review.Bundle("<p>Card").Digest()
	for range review.MaxOpenDecisions {
		d.propose("gap")
	}
	_, err := d.ProposeDecision(ctx, d.agent, review.Proposal{Title: "More", HTML: review.Bundle("<p>More"), Controls: []review.Control{{ID: "a", Type: "color", Value: "#fff"}}})
	wantKey(t, err, "too_many_decisions")
	if bundle := must(d.Bundle(ctx, digest)); string(bundle) != "<p>Card" {
		t.Errorf("got %q", bundle)
	}
	must(d.DeleteTask(ctx, owner, d.task.ID))
	_, err = d.Bundle(ctx, digest)
	if wantKey(t, err, "bundle_missing"); d.rows(t, "bundles") != 1 {
		t.Errorf("%d bundles are kept, want 1", d.rows(t, "bundles"))
	}
}
