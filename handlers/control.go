package handlers

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"net/url"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"github.com/proofpin/proofpin/review"
	"github.com/proofpin/proofpin/views"
)

func decisionRef(c echo.Context) review.DecisionRef {
	return review.DecisionRef{TaskID: c.Param("task"), DecisionID: c.Param("decision")}
}

// draftEdit reads the numbered edits that the script sends, or what was changed in a plain form.
func draftEdit(c echo.Context) (review.DraftEdit, error) {
	edit, form := review.DraftEdit{DecisionRef: decisionRef(c)}, c.Request().Form
	if !form.Has("edits") {
		edit.Edits = changedControls(form)
	} else if json.Unmarshal([]byte(form.Get("edits")), &edit.Edits) != nil {
		return edit, errUnreadable
	}
	return edit, nil
}

// changedControls leaves out the fields that say what they were rendered with, since others may have edited those.
func changedControls(form url.Values) (edits []review.ControlEdit) {
	for _, id := range form["control"] {
		value, token := form.Get("value."+id), form.Get("token."+id)
		otherToken := token != form.Get("shown-token."+id)
		if otherToken && token != "" {
			value = token
		}
		if otherToken || value != form.Get("shown-value."+id) {
			// The same form with another value, as after Back, is no repeat.
			client := fmt.Sprintf("%s-%x", form.Get("key"), crc32.ChecksumIEEE([]byte(value)))
			edits = append(edits, review.ControlEdit{Client: client, Sequence: 1, Control: id, Value: value})
		}
	}
	return edits
}

// editDraft answers the script with the draft, so that it learns of the acceptance and of the values at once.
func (h *Handler) editDraft(c echo.Context) error {
	edit, err := draftEdit(c)
	if err != nil {
		return err
	}
	draft, err := h.tuner.Edit(actor(c), edit)
	switch {
	case err != nil:
		return err
	case fromHtmx(c):
		return render(c, views.DraftState(draft))
	default:
		return backToDecision(c)
	}
}

func (h *Handler) resetDraft(c echo.Context) error {
	if err := h.tuner.Reset(ctx(c), actor(c), decisionRef(c), c.FormValue("key")); err != nil {
		return err
	}
	return backToDecision(c)
}

func (h *Handler) draftUpdate(ctx context.Context, actor review.Actor, taskID, id string) (templ.Component, error) {
	draft, err := h.app.Draft(ctx, actor, review.DecisionRef{TaskID: taskID, DecisionID: id})
	if errors.Is(err, review.ErrDecisionMissing) {
		return templ.NopComponent, nil
	}
	return views.DraftUpdate(draft), err
}
