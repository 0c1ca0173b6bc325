package store_test

import (
	"path/filepath"
	"slices"
	"testing"

	"github.com/proofpin/proofpin/review"
	"github.com/proofpin/proofpin/store"
)

func TestAnUpgradeKeepsOnlyTheTunedValuesOfAPickedElement(t *testing.T) {
	path := filepath.Join(t.TempDir(), "old.db")
	database, err := store.Open(t.Context(), path)
	check(t, err)
	values := []review.AgreedValue{
		{Property: "font-size", Old: "42px", New: "32px"},
		{Property: "letter-spacing", Old: "-0.84px", New: "-0.84px"},
		{Property: "gap", Old: "8px", New: "8px", NewToken: "--gap"},
	}
	want := map[string][]review.AgreedValue{"picked": {values[0], values[2]}, "proposed": values}
	_, err = database.Write(t.Context(), func(tx *store.Tx) error {
		check(t, tx.AddTask(review.Task{ID: "task"}))
		for id := range want {
			check(t, tx.AddDecision(review.DecisionRef{TaskID: "task", DecisionID: id}, review.Definition{Proposed: id == "proposed"}))
			check(t, tx.AddNote(review.Note{ID: id, TaskID: "task", Anchor: review.Anchor{Agreement: &review.Agreement{DecisionID: id, Values: values}}}))
		}
		return nil
	})
	check(t, err)
	check(t, database.Close())
	execute(t, path, "DELETE FROM goose_db_version WHERE version_id >= 11")

	database, err = store.Open(t.Context(), path)
	check(t, err)
	defer database.Close()
	for id, values := range want {
		note, err := database.Read(t.Context()).Note("task", id)
		check(t, err)
		if got := note.Anchor.Agreement.Values; !slices.Equal(got, values) {
			t.Errorf("%s: got %v, want %v", id, got, values)
		}
	}
}
