package review

// Hearing is a page's report on a proof, with all that is known of that proof.
type Hearing struct {
	Trial
	Proof Proof
	Looks Looks
	// Reference is the picture of the proof's Reference.
	Reference Image
	// FollowedUp is true if the agent has worked on a later comment than the note's own.
	FollowedUp bool
}

// Outcome is a proof after a check. If it has Looks, the report's picture becomes the one for After.
type Outcome struct {
	Proof Proof
	Looks *Looks
}

// Takes reports whether a report answers the check that is outstanding.
func (p Proof) Takes(report CheckReport) bool {
	return p.Round == report.Round && p.Stage != "" && (p.Stage == OnLoad) == (report.Source == FromLoad)
}

func (p Proof) isWatched() bool { return p.Accepted && p.Verdict != NotChecked }

// Reference is what a check compares with: how the target was before, or how it was when it was accepted.
func (p Proof) Reference() Shot {
	if p.isWatched() {
		return p.After
	}
	return p.Before
}

// Outcome gives the verdict, or for an accepted proof tells whether it has relapsed.
func (h Hearing) Outcome() Outcome {
	proof, reference := h.Proof, h.Looks.Before
	if proof.isWatched() {
		reference = h.Looks.After
	}
	if reference != nil {
		h.Before = &View{Look: *reference, Clip: proof.Reference().Clip, Picture: h.Reference}
	}
	var finding Finding
	var relapse Relapse
	if proof.isWatched() {
		finding, relapse = h.watch(proof, h.Looks.Before, new(FirstLook(h.Anchor, h.Baseline)), h.Baseline.Loaded)
	} else {
		finding = h.Finding()
	}
	proof.Stage, finding.Revised = "", h.FollowedUp && h.Anchor.Agreement != nil
	if finding.Obstacle == NeedsState || finding.Obstacle == Redirected || finding.Verdict == NotChecked && h.Source != FromLoad {
		proof.Stage = InState
	}
	switch {
	case proof.isWatched() && relapse == "":
		return Outcome{Proof: proof}
	case proof.isWatched():
		proof.Before, proof.Relapse, proof.Accepted = proof.After, relapse, false
	case finding.Verdict == Unchanged:
		proof.Relapse = ""
	}
	proof.Finding, proof.After = finding, Shot{}
	if finding.Verdict == NotChecked && finding.Obstacle != Unrecognised {
		return Outcome{Proof: proof}
	}
	proof.After = Shot{Bounds: h.Sighting.Bounds, Clip: h.Sighting.Clip}
	after := h.Look()
	if after != nil {
		after.AfterLoad = h.Source == FromLoad
	}
	return Outcome{Proof: proof, Looks: &Looks{Before: reference, After: after}}
}
