package e2e

import (
	"testing"

	"github.com/proofpin/proofpin/e2e/rig"
)

func TestWaitInAHostedAgentsShellSaysWhyNothingComes(t *testing.T) {
	t.Parallel()
	proofpin := rig.Serve(t, rig.Sample(t), "index.html")
	session := proofpin.Client().Host(rig.ScriptedAgent())
	result := proofpin.Try("wait", "--session", session, "--timeout", "5")
	if result.Code != 1 {
		t.Errorf("it ended with %d", result.Code)
	}
	rig.Contains(t, result.Stderr, "hands it each message itself")
}
