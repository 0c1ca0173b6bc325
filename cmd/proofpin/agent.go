package main

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/proofpin/proofpin/agents/acp"
	"github.com/proofpin/proofpin/agents/mcp"
	"github.com/proofpin/proofpin/app"
	"github.com/proofpin/proofpin/views"
)

// taskFlag chooses the task of a command.
type taskFlag struct {
	Task string `placeholder:"ID" help:"The task. The default is that of the current folder."`
}

func (f taskFlag) whereabouts() (app.Whereabouts, error) {
	folder, err := os.Getwd()
	if err == nil {
		folder, err = filepath.EvalSymlinks(folder)
	}
	return app.Whereabouts{Folder: folder, TaskID: f.Task}, err
}

// sessionFlags choose the session that a command acts in.
type sessionFlags struct {
	taskFlag
	Session string `env:"PROOFPIN_SESSION" placeholder:"ID" help:"The session. The default is the task's inbox."`
}

func (f sessionFlags) client(db database) (mcp.Client, error) {
	where, err := f.whereabouts()
	where.SessionID = f.Session
	return mcp.Client{
		Where: where, Version: version(), Explain: views.InEnglish,
		Find: func() (string, string, error) {
			server, keys, err := db.running()
			return server.Local + views.MCPPath, keys.ShellToken(), err
		},
	}, err
}

type mcpCommand struct {
	sessionFlags
}

func (m mcpCommand) Run(ctx context.Context, db database) error {
	client, err := m.client(db)
	if err != nil {
		return err
	}
	return client.ServeStdio(ctx)
}

// agentCommand returns the words with which an agent on this machine starts `proofpin mcp` for this database.
func agentCommand(db database) []string {
	words := []string{"proofpin", "mcp"}
	if self, err := os.Executable(); err == nil && !onPath(self) {
		words[0] = self
	}
	if db != defaultDatabase() {
		words = append(words, "--db", string(db))
	}
	return words
}

// agentConfig returns how the agents that this server runs are started, and how they reach its tools.
func agentConfig(db database, server announcement, options openCommand) acp.Config {
	command := agentCommand(db)
	if self, err := os.Executable(); err == nil {
		command[0] = self
	}
	return acp.Config{
		Version: version(), Patience: options.AgentPatience, Database: string(db),
		Tools: acp.Tools{Names: mcp.ToolNames(), Endpoint: server.Local + views.MCPPath, Command: command},
	}
}

func onPath(self string) bool {
	found, err := exec.LookPath("proofpin")
	if err == nil {
		found, err = filepath.EvalSymlinks(found)
	}
	return err == nil && found == self
}
