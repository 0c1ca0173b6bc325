package views

import (
	"context"
	"net/url"

	"github.com/proofpin/proofpin/review"
)

// Audience is who a page is rendered for. A live fragment is rendered once for everyone with the same role and
// language, so it must depend on nothing else about the actor.
type Audience struct {
	Actor    review.Actor
	Language Language
	// Refusal is set when a page is shown again after its form was refused without JavaScript.
	Refusal *Refusal
}

// Refusal is a form that was refused, and what was typed into it.
type Refusal struct {
	Err    error
	Action string
	Values url.Values
	// restored turns true once the form is rendered again. If it never is, the notice shows what was typed.
	restored bool
}

type audienceKey struct{}

// For returns a context in which components render for an audience.
func For(ctx context.Context, who Audience) context.Context {
	return context.WithValue(ctx, audienceKey{}, who)
}

func audience(ctx context.Context) Audience {
	if who, ok := ctx.Value(audienceKey{}).(Audience); ok {
		return who
	}
	return Audience{Language: English}
}

func can(ctx context.Context, ability review.Ability, taskID string) bool {
	return audience(ctx).Actor.Can(ability, taskID)
}

// refused reports whether the form with that action has just been refused.
func refused(ctx context.Context, action string) bool {
	refusal := audience(ctx).Refusal
	return refusal != nil && refusal.Action == action
}

// typed returns what a refused form's field held, else its usual value.
func typed(ctx context.Context, action, field, usual string) string {
	if !refused(ctx, action) {
		return usual
	}
	refusal := audience(ctx).Refusal
	refusal.restored = true
	return refusal.Values.Get(field)
}

// stranded returns typed text that has no form to go back into.
func (r *Refusal) stranded() string {
	if r.restored {
		return ""
	}
	return r.Values.Get("comment") + r.Values.Get("text")
}
