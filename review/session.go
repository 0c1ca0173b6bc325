package review

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/kballard/go-shellquote"
)

// SessionChanged covers what a session's agent is doing. Its subject is the ID of the conversation.
const SessionChanged ChangeKind = "session"

// Limits of sessions.
const (
	MaxSessions = 20
	MaxCommand  = 8 * KiB
)

// SessionKind says how a Session gets its messages.
type SessionKind string

const (
	// Inbox is a session that an outside agent reads through MCP or the command line.
	Inbox SessionKind = "inbox"
	// Hosted is a session whose agent Proofpin runs, and speaks ACP with.
	Hosted SessionKind = "hosted"
)

// Session is one agent's conversation in a task.
type Session struct {
	ID     string
	TaskID string
	Kind   SessionKind
	// Name is empty for a task's first inbox.
	Name string
	// Command is the command line that starts a hosted agent.
	Command string
	Agent   AgentState
}

const sideSuffix = "-ask"

// Side returns the session that answers the questions put to a hosted one.
func (s Session) Side() Session {
	return Session{ID: ConversationID(s.ID) + sideSuffix, TaskID: s.TaskID, Kind: s.Kind, Name: s.Name, Command: s.Command}
}

// IsSide reports whether the session only answers questions.
func (s Session) IsSide() bool { return strings.HasSuffix(s.ID, sideSuffix) }

// ConversationID names the session in which people see a session's messages: a side session has no page of its own.
func ConversationID(sessionID string) string { return strings.TrimSuffix(sessionID, sideSuffix) }

// Preset is an agent that can be started by one word.
type Preset struct{ ID, Name, Command string }

// Presets lists them in the order that people see.
var Presets = []Preset{
	{"claude", "Claude", "npx -y @agentclientprotocol/claude-agent-acp"},
	{"codex", "Codex", "npx -y @agentclientprotocol/codex-acp"},
	{"gemini", "Gemini", "gemini --acp"},
	{"opencode", "opencode", "opencode acp"},
}

// SessionDraft asks for a hosted session. Its Key becomes the ID, so a repeat makes no second one.
type SessionDraft struct {
	TaskID string `param:"task"`
	Key    string `form:"key" validate:"alphanum,max=64"`
	// Agent is the ID of a preset, or a command line.
	Agent string `form:"agent"`
	// Resume takes the task's session with the same command if there is one, and makes the session primary.
	Resume bool `form:"resume"`
}

// Session returns the session that the draft asks for, with a name that none of the others has.
func (d SessionDraft) Session(others []Session) (Session, error) {
	session := Session{ID: d.Key, TaskID: d.TaskID, Kind: Hosted, Command: strings.TrimSpace(Typed(d.Agent))}
	if err := Validate(d); err != nil {
		return session, err
	}
	if err := CheckSize(len(session.Command), MaxCommand, "command_too_long"); err != nil {
		return session, err
	}
	words, err := session.Words()
	if err != nil {
		return session, err
	}
	name := programName(words)
	for _, preset := range Presets {
		if len(words) == 1 && strings.EqualFold(words[0], preset.ID) || session.Command == preset.Command {
			name, session.Command = preset.Name, preset.Command
		}
	}
	session.Name = name
	for n := 2; slices.ContainsFunc(others, func(other Session) bool { return other.Name == session.Name }); n++ {
		session.Name = fmt.Sprint(name, " ", n)
	}
	return session, nil
}

// launchers run a program that a later word names.
var launchers = []string{"node", "npx", "bun", "bunx", "python", "python3", "uvx", "env"}

func programName(words []string) string {
	for _, word := range words {
		// A word with an equals sign may hold a key, and names are shown to guests.
		if name := filepath.Base(word); !slices.Contains(launchers, name) && !strings.HasPrefix(word, "-") && !strings.Contains(word, "=") {
			return name
		}
	}
	return filepath.Base(words[0])
}

// Words splits the command as a shell does, but expands nothing. It may begin with NAME=value.
func (s Session) Words() ([]string, error) {
	words, err := shellquote.Split(s.Command)
	if err != nil {
		return nil, Fail(Invalid, "command_unclosed")
	}
	if len(words) == 0 || words[0] == "" {
		return nil, Fail(Invalid, "command_blank")
	}
	if name, _, assigns := strings.Cut(words[0], "="); assigns && !strings.ContainsAny(name, `/\`) {
		return append([]string{"env"}, words...), nil
	}
	return words, nil
}

// SessionChoice names a session, and for a change of mode the mode.
type SessionChoice struct {
	TaskID    string `param:"task"`
	SessionID string `param:"session" form:"session"`
	Mode      string `form:"mode"`
}

// Refusals about sessions.
var (
	ErrSessionMissing = Fail(NotFound, "session_missing")
	// ErrSessionHosted keeps a hosted agent from taking its own queue out of turn.
	ErrSessionHosted = Fail(Conflict, "session_hosted")
)
