package acp

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	sdk "github.com/coder/acp-go-sdk"

	"github.com/proofpin/proofpin/review"
)

// greeting is the part of the answer to initialize that Proofpin reads.
type greeting struct {
	ProtocolVersion   int
	AgentCapabilities sdk.AgentCapabilities
	AuthMethods       []struct{ Name, Description string }
}

// opened is the answer to each request that opens a session.
type opened struct {
	SessionID sdk.SessionId
	modeOffer
}

// open greets the agent, and resumes its session or else begins one.
func (w *worker) open(ctx context.Context) error {
	if err := w.greet(ctx); err != nil {
		return err
	}
	session, err := w.resume(ctx)
	if err == nil && session.SessionID == "" {
		w.forgot = w.Session.Agent.RemoteID != ""
		request := sdk.NewSessionRequest{Cwd: w.Folder, McpServers: w.toolServers()}
		session, err = w.call[opened](ctx, slowFactor*w.Patience, sdk.AgentMethodSessionNew, request)
	}
	if err != nil {
		return err
	}
	if session.SessionID == "" {
		return &review.Fault{Key: "rubbish"}
	}
	w.remoteID = session.SessionID
	w.modes.offer(session.modeOffer)
	return w.app.ReportAgent(ctx, w.Agent, func(agent *review.AgentState) {
		// The mode that the session was last in holds across a restart.
		agent.Phase, agent.WantedMode = review.Ready, cmp.Or(agent.WantedMode, w.Session.Agent.Mode)
		w.modes.describe(agent)
	})
}

func (w *worker) greet(ctx context.Context) error {
	limit := w.Patience
	if strings.HasPrefix(w.Session.Command, "npx ") {
		limit *= slowFactor
	}
	hello, err := w.call[greeting](ctx, limit, sdk.AgentMethodInitialize, sdk.InitializeRequest{
		ProtocolVersion: sdk.ProtocolVersionNumber, ClientInfo: &sdk.Implementation{Name: "proofpin", Version: w.Version},
	})
	if err != nil {
		return err
	}
	if hello.ProtocolVersion != sdk.ProtocolVersionNumber {
		return &review.Fault{Key: "version", Detail: fmt.Sprint("protocolVersion: ", hello.ProtocolVersion)}
	}
	w.abilities = hello.AgentCapabilities
	for _, method := range hello.AuthMethods {
		w.loginHelp += cmp.Or(method.Description, method.Name) + "\n"
	}
	return nil
}

// resume returns a zero session if the agent cannot go on with its last one. What it replays meanwhile is not
// recorded, because no turn has begun.
func (w *worker) resume(ctx context.Context) (opened, error) {
	id := sdk.SessionId(w.Session.Agent.RemoteID)
	method := sdk.AgentMethodSessionLoad
	if w.abilities.SessionCapabilities.Resume != nil {
		method = sdk.AgentMethodSessionResume
	} else if !w.abilities.LoadSession {
		id = ""
	}
	if id == "" {
		return opened{}, nil
	}
	request := sdk.LoadSessionRequest{SessionId: id, Cwd: w.Folder, McpServers: w.toolServers()}
	session, err := w.call[opened](ctx, slowFactor*w.Patience, method, request)
	if isRefusal(err) && w.refusal(err).Key != faultLogin {
		return opened{}, nil
	}
	session.SessionID = id
	return session, err
}
