package review

import "slices"

// Role is what someone is to a task.
type Role string

// The roles.
const (
	Owner  Role = "owner"
	Editor Role = "editor"
	Viewer Role = "viewer"
	Agent  Role = "agent"
)

// Ability is the set of roles that may do a kind of thing.
type Ability []Role

// The abilities. Agents cannot Watch, because that shows what was not sent.
var (
	Watch  = Ability{Owner, Editor, Viewer}
	Edit   = Ability{Owner, Editor}
	Manage = Ability{Owner}
	Answer = Ability{Agent}
)

// Actor is who asks for a use case. The zero Actor is a stranger.
type Actor struct {
	ID   string
	Name string
	// IsOwner makes the actor the owner of every task.
	IsOwner bool
	// Grants holds a guest's role in each task.
	Grants map[string]Role
	// TaskID and SessionID are the only ones that an agent may touch.
	TaskID, SessionID string
}

// RoleIn returns the actor's role in a task, which is empty for a stranger to it.
func (a Actor) RoleIn(taskID string) Role {
	switch {
	case a.IsOwner:
		return Owner
	case a.SessionID != "" && a.TaskID == taskID:
		return Agent
	default:
		return a.Grants[taskID]
	}
}

// Can reports whether the actor has an ability in a task.
func (a Actor) Can(ability Ability, taskID string) bool {
	return slices.Contains(ability, a.RoleIn(taskID))
}

// Authorize refuses an actor that lacks an ability. A stranger does not learn that the task exists.
func (a Actor) Authorize(ability Ability, taskID string) error {
	switch {
	case a.Can(ability, taskID):
		return nil
	case a.RoleIn(taskID) == "":
		return ErrTaskMissing
	default:
		return ErrForbidden
	}
}

// AuthorizeOwner refuses everyone but the owner, for what belongs to no task.
func (a Actor) AuthorizeOwner() error {
	if !a.IsOwner {
		return ErrForbidden
	}
	return nil
}

// Refusals of an actor.
var (
	ErrSignedOut = Fail(Unauthenticated, "signed_out")
	ErrForbidden = Fail(Forbidden, "forbidden")
)
