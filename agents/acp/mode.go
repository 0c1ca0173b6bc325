package acp

import (
	"context"
	"encoding/json"
	"slices"
	"strings"
	"sync"

	sdk "github.com/coder/acp-go-sdk"

	"github.com/proofpin/proofpin/review"
)

// readOnlyModes are the IDs that agents give to a mode that changes nothing, the strictest first.
var readOnlyModes = []string{"read-only", "read_only", "readonly", "plan", "ask"}

// modeOffer is the two ways in which ACP lists modes.
type modeOffer struct {
	Modes struct {
		CurrentModeID  string
		AvailableModes []review.Mode
	}
	ConfigOptions []struct {
		ID, Category string
		CurrentValue any
		Options      []struct{ Value, Name, Description string }
	}
}

// modes is what the agent has said of its modes.
type modes struct {
	mutex     sync.Mutex
	available []review.Mode
	current   string
	// option is the ID of the config option that sets the mode, if the agent has no other way.
	option string
}

func (m *modes) offer(offer modeOffer) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	if len(offer.Modes.AvailableModes) > 0 {
		m.available, m.current = offer.Modes.AvailableModes, offer.Modes.CurrentModeID
		return
	}
	for _, option := range offer.ConfigOptions {
		if option.Category != "mode" {
			continue
		}
		m.current, _ = option.CurrentValue.(string)
		if m.option == "" && len(m.available) > 0 {
			return
		}
		m.option, m.available = option.ID, nil
		for _, choice := range option.Options {
			m.available = append(m.available, review.Mode{ID: choice.Value, Name: choice.Name, Description: choice.Description})
		}
	}
}

func (m *modes) enter(id string) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	m.current = id
}

func (m *modes) describe(agent *review.AgentState) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	agent.Modes, agent.Mode = m.available, m.current
}

// change returns the request that enters the first of the modes that the agent has. There is none if it is there already.
func (m *modes) change(session sdk.SessionId, ids []string) (id, method string, request any) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	for _, wanted := range ids {
		index := slices.IndexFunc(m.available, func(mode review.Mode) bool { return strings.EqualFold(mode.ID, wanted) })
		if index < 0 {
			continue
		}
		switch id = m.available[index].ID; {
		case id == m.current:
			return id, "", nil
		case m.option == "":
			return id, sdk.AgentMethodSessionSetMode, sdk.SetSessionModeRequest{SessionId: session, ModeId: sdk.SessionModeId(id)}
		default:
			return id, sdk.AgentMethodSessionSetConfigOption, sdk.SetSessionConfigOptionValueId{
				SessionId: session, ConfigId: sdk.SessionConfigId(m.option), Value: sdk.SessionConfigValueId(id),
			}
		}
	}
	return "", "", nil
}

func (w *worker) setMode(ctx context.Context, ids ...string) error {
	id, method, request := w.modes.change(w.remoteID, ids)
	if request == nil {
		return nil
	}
	_, err := w.call[json.RawMessage](ctx, slowFactor*w.Patience, method, request)
	if err == nil {
		w.modes.enter(id)
	}
	return err
}

// grantMode carries out a person's wish for a mode. If the agent refuses, people see the mode that it stays in.
func (w *worker) grantMode(ctx context.Context, id string) error {
	if err := w.setMode(ctx, id); isRefusal(err) {
		w.recorder.remark("modeRefused", w.refusal(err).Detail)
	} else if err != nil {
		return err
	}
	return w.app.ReportAgent(ctx, w.Agent, func(agent *review.AgentState) {
		w.modes.describe(agent)
		if agent.WantedMode == id {
			agent.WantedMode = ""
		}
	})
}
