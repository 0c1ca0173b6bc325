package review

import "slices"

// Phase is how a hosted agent's process is doing.
type Phase string

// The phases. A silent agent has a turn, and has said nothing for a long time.
const (
	Asleep   Phase = ""
	Starting Phase = "starting"
	Ready    Phase = "ready"
	Silent   Phase = "silent"
	Faulty   Phase = "faulty"
)

// AgentState is what Proofpin keeps about a hosted agent between its runs.
type AgentState struct {
	Phase Phase
	// RemoteID is the agent's own name for the session, by which it resumes.
	RemoteID string
	Modes    []Mode
	// Mode is the one that the agent is in, and WantedMode one that it has yet to be told of.
	Mode, WantedMode string
	// Fault says why the phase is Faulty. The queue then waits for a person: a restart, or a message after HeldAt.
	Fault  *Fault
	HeldAt int64
}

// Mode is one of an agent's ways to work, such as planning only.
type Mode struct {
	ID          string `json:"id"`
	Name        string `json:"name"`
	Description string `json:"description"`
}

// ModeByID returns the mode with that ID, which is zero if the agent has none.
func (a AgentState) ModeByID(id string) Mode {
	if index := slices.IndexFunc(a.Modes, func(mode Mode) bool { return mode.ID == id }); index >= 0 {
		return a.Modes[index]
	}
	return Mode{}
}

// Fault is a failure of an agent. Key names its text, "session.fault.<Key>", and Detail quotes the agent or the system.
type Fault struct{ Key, Detail string }

func (f *Fault) Error() string { return f.Key + ": " + f.Detail }

// Run is a hosted session with the work that it has.
type Run struct {
	Session
	// Turn is the message that the agent is working on, or zero.
	Turn Message
	// Queue lists the IDs of the messages that wait, in order.
	Queue []int64
	// Permissions are the requests of the turn that wait for the owner.
	Permissions []Activity
}

// HasNext reports whether a message should go to the agent now.
func (r Run) HasNext() bool {
	return r.Turn.ID == 0 && len(r.Queue) > 0 && (r.Agent.Phase != Faulty || r.Queue[len(r.Queue)-1] > r.Agent.HeldAt)
}

// NeedsAgent reports whether the agent should be started if it is not running.
func (r Run) NeedsAgent() bool { return r.Agent.Phase == Starting || r.HasNext() }

// TurnEnd is how a turn ended.
type TurnEnd struct {
	MessageID int64
	// State is Queued if the agent turned the message away unread.
	State MessageState
	Fault *Fault
}
