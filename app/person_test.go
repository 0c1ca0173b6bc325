package app_test

import (
	"testing"

	"github.com/proofpin/proofpin/review"
)

func TestRemovingAGuestCancelsEveryLinkThatTheyJoinedBy(t *testing.T) {
	d := newDesk(t)
	invite := func(role review.Role) string {
		return must(d.Invite(ctx, owner, review.Invitation{TaskID: d.task.ID, Role: role}))
	}
	asViewer, asEditor, unused := invite(review.Viewer), invite(review.Editor), invite(review.Viewer)
	_, signIn, err := d.Join(ctx, review.Actor{}, asViewer, "Guest")
	check(err)
	guest := must(d.Person(signIn)).Actor
	_, _, err = d.Join(ctx, guest, asEditor, "Guest")
	check(err)
	if role := must(d.Person(signIn)).Actor.RoleIn(d.task.ID); role != review.Editor {
		t.Fatalf("the second link gave the role %q", role)
	}

	check(d.RemoveMember(ctx, owner, d.task.ID, guest.ID))
	for link, key := range map[string]string{asViewer: "invitation_closed", asEditor: "invitation_closed", unused: ""} {
		_, _, err := d.Invited(ctx, link)
		wantKey(t, err, key)
	}
}
