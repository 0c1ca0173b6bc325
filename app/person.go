package app

import (
	"context"

	"github.com/proofpin/proofpin/review"
	"github.com/proofpin/proofpin/store"
)

// Team returns who can open a task, and the links that still work.
func (a *App) Team(ctx context.Context, actor review.Actor, taskID string) (review.Team, error) {
	return a.read(ctx, actor, review.Manage, taskID, func(r store.Reader) (review.Team, error) { return r.Team(taskID) })
}

// Invite makes a link, and returns its token. That is the only time that the token is known.
func (a *App) Invite(ctx context.Context, actor review.Actor, invitation review.Invitation) (token string, err error) {
	err = a.write(ctx, actor, review.Manage, invitation.TaskID, func(tx *store.Tx) error {
		if err := review.Validate(invitation); err != nil {
			return err
		}
		invitation.ID, invitation.ExpiresAt = review.NewID(), tx.Now.Add(invitation.Life())
		token, invitation.TokenHash = newToken(invitation.ID)
		return tx.AddInvitation(invitation)
	})
	return token, err
}

// Invited returns the invitation that a token opens, and its task. The token is the authority.
func (a *App) Invited(ctx context.Context, token string) (review.Invitation, review.Task, error) {
	reader := a.store.Read(ctx)
	invitation, err := invited(reader, token)
	if err != nil {
		return invitation, review.Task{}, err
	}
	task, err := reader.Task(invitation.TaskID)
	return invitation, task, err
}

func invited(r store.Reader, token string) (review.Invitation, error) {
	invitation, err := r.Invitation(rowOf(token))
	if err == nil && !opens(token, invitation.TokenHash) {
		return review.Invitation{}, review.ErrInvitationClosed
	}
	return invitation, err
}

// Join takes up an invitation. A stranger becomes a person, and gets a sign-in token. A guest gains the role.
func (a *App) Join(ctx context.Context, actor review.Actor, token, name string) (taskID, signIn string, err error) {
	person := review.Person{Actor: actor, TokenHash: []byte{}}
	if actor.ID == "" {
		person.ID = review.NewID()
		signIn, person.TokenHash = newToken(person.ID)
	}
	err = a.commit(ctx, func(tx *store.Tx) error {
		invitation, err := invited(tx.Reader, token)
		taskID, person.Name = invitation.TaskID, ""
		if err != nil || actor.IsOwner {
			return err
		}
		if invitation.Role != review.Owner {
			if person.Name, err = review.DisplayName(name); err != nil {
				return err
			}
		}
		return tx.Admit(person, invitation)
	})
	if err == nil {
		a.endLease(person.ID)
	}
	return taskID, signIn, err
}

// RemoveMember takes a person's access away, and ends their open streams and previews.
func (a *App) RemoveMember(ctx context.Context, actor review.Actor, taskID, personID string) error {
	err := a.write(ctx, actor, review.Manage, taskID, func(tx *store.Tx) error { return tx.RemoveMember(taskID, personID) })
	if err == nil {
		a.endLease(personID)
	}
	return err
}

// CancelInvitation stops a link from working. Those who joined by it stay.
func (a *App) CancelInvitation(ctx context.Context, actor review.Actor, taskID, id string) error {
	return a.write(ctx, actor, review.Manage, taskID, func(tx *store.Tx) error { return tx.DeleteInvitation(taskID, id) })
}
