package review

import "time"

// PeopleChanged covers a task's members and invitations.
const PeopleChanged ChangeKind = "people"

// How long a link can be used. One for the owner's own device opens everything, so it is short and works once.
const (
	InvitationLife = 7 * 24 * time.Hour
	DeviceLinkLife = 10 * time.Minute
)

// Person is someone who joined by a link: a guest, or the owner on another device.
type Person struct {
	Actor
	// TokenHash is the SHA-256 of the secret in the person's cookie.
	TokenHash []byte
}

// Member is a person in a task's list of people.
type Member struct {
	ID       string
	Name     string
	Role     Role
	JoinedAt time.Time
}

// Invitation is a link that gives a role in a task. With the role Owner it signs the owner in on another device.
type Invitation struct {
	ID        string
	TaskID    string `param:"task"`
	Role      Role   `form:"role" validate:"oneof=editor viewer owner"`
	TokenHash []byte
	ExpiresAt time.Time
}

// Life returns how long the link can be used.
func (i Invitation) Life() time.Duration {
	if i.Role == Owner {
		return DeviceLinkLife
	}
	return InvitationLife
}

// ErrInvitationClosed answers every link that does not work, so that a guess learns nothing.
var ErrInvitationClosed = Fail(NotFound, "invitation_closed")

// Team is who can open a task, and the links that still work.
type Team struct {
	TaskID      string
	Members     []Member
	Invitations []Invitation
}

// DisplayName returns a typed name as one short line.
func DisplayName(typed string) (string, error) {
	const longest = 60
	name, err := Title(typed)
	if err != nil || len([]rune(name)) > longest {
		return "", Fail(Invalid, "name_invalid", "Limit", longest)
	}
	return name, nil
}
