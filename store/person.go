package store

import (
	"slices"
	"strings"
	"time"

	"github.com/proofpin/proofpin/review"
	"github.com/proofpin/proofpin/store/db"
)

// Person returns someone who joined by a link, with their role in each task.
func (r Reader) Person(id string) (review.Person, error) {
	row, err := r.q.Person(r.ctx, id)
	if err != nil {
		return review.Person{}, orMissing(err, review.ErrSignedOut)
	}
	actor := review.Actor{ID: row.ID, Name: row.Name, IsOwner: row.IsOwner != 0, Grants: map[string]review.Role{}}
	grants, err := r.q.GrantsOfPerson(r.ctx, id)
	for _, grant := range grants {
		actor.Grants[grant.TaskID] = review.Role(grant.Role)
	}
	return review.Person{Actor: actor, TokenHash: row.TokenHash}, err
}

// Team returns the owner's other devices, the task's guests and its open invitations.
func (r Reader) Team(taskID string) (review.Team, error) {
	team := review.Team{TaskID: taskID}
	devices, err := r.q.OwnerDevices(r.ctx)
	if err != nil {
		return team, err
	}
	guests, err := r.q.Guests(r.ctx, taskID)
	if err != nil {
		return team, err
	}
	team.Members = slices.Concat(
		each(devices, func(row db.Person) review.Member {
			return review.Member{ID: row.ID, Role: review.Owner, JoinedAt: time.UnixMilli(row.CreatedAt)}
		}),
		each(guests, func(row db.GuestsRow) review.Member {
			return review.Member{ID: row.ID, Name: row.Name, Role: review.Role(row.Role), JoinedAt: time.UnixMilli(row.CreatedAt)}
		}),
	)
	invitations, err := r.q.Invitations(r.ctx, taskID, time.Now().UnixMilli())
	team.Invitations = each(invitations, invitationOf)
	return team, err
}

func invitationOf(row db.Invitation) review.Invitation {
	return review.Invitation{
		ID: row.ID, TaskID: row.TaskID, Role: review.Role(row.Role), TokenHash: row.TokenHash, ExpiresAt: time.UnixMilli(row.ExpiresAt),
	}
}

// Invitation returns an invitation that has not expired.
func (r Reader) Invitation(id string) (review.Invitation, error) {
	row, err := r.q.Invitation(r.ctx, id, time.Now().UnixMilli())
	return invitationOf(row), orMissing(err, review.ErrInvitationClosed)
}

// AddInvitation stores an invitation.
func (t *Tx) AddInvitation(invitation review.Invitation) error {
	if err := t.peopleChanged(invitation.TaskID); err != nil {
		return err
	}
	return t.q.AddInvitation(t.ctx, db.AddInvitationParams{
		ID: invitation.ID, TaskID: invitation.TaskID, Role: string(invitation.Role),
		TokenHash: invitation.TokenHash, ExpiresAt: invitation.ExpiresAt.UnixMilli(),
	})
}

// DeleteInvitation stops a link from working.
func (t *Tx) DeleteInvitation(taskID, id string) error {
	if err := t.q.DeleteInvitation(t.ctx, taskID, id); err != nil {
		return err
	}
	return t.peopleChanged(taskID)
}

// Admit stores a person, or renames one, with the role of an invitation.
func (t *Tx) Admit(person review.Person, invitation review.Invitation) error {
	stored := db.PutPersonParams{ID: person.ID, Name: person.Name, TokenHash: person.TokenHash, CreatedAt: t.Now.UnixMilli()}
	if invitation.Role == review.Owner {
		stored.IsOwner = 1
	}
	if err := t.q.PutPerson(t.ctx, stored); err != nil {
		return err
	}
	if invitation.Role == review.Owner {
		return t.DeleteInvitation(invitation.TaskID, invitation.ID)
	}
	err := t.q.PutGrant(t.ctx, db.PutGrantParams{
		PersonID: person.ID, TaskID: invitation.TaskID, Role: string(invitation.Role), InvitationID: invitation.ID, CreatedAt: t.Now.UnixMilli(),
	})
	if err != nil {
		return err
	}
	return t.peopleChanged(invitation.TaskID)
}

// RemoveMember signs a device out, or takes a guest out of a task together with the links that would let them back in.
func (t *Tx) RemoveMember(taskID, personID string) error {
	if err := t.q.DeleteOwnerDevice(t.ctx, personID); err != nil {
		return err
	}
	invitationIDs, err := t.q.DeleteGrant(t.ctx, personID, taskID)
	if err := orMissing(err, nil); err != nil {
		return err
	}
	for id := range strings.FieldsSeq(invitationIDs) {
		if err := t.q.DeleteInvitation(t.ctx, taskID, id); err != nil {
			return err
		}
	}
	return t.peopleChanged(taskID)
}

func (t *Tx) peopleChanged(taskID string) error {
	return t.Changed(taskID, review.PeopleChanged, taskID)
}
