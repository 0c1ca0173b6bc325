package review

import "slices"

// HasLiveTarget reports whether a page can be asked for the anchor's target again.
func (a Anchor) HasLiveTarget() bool {
	return a.Page.Route != "" && a.Shape == nil && a.Moment == nil && len(a.Elements) > 0 && (a.Agreement == nil || a.Agreement.Bundle == "")
}

// Trial is all that a verdict is drawn from.
type Trial struct {
	Anchor   Anchor
	Baseline Baseline
	// Before is what the target is compared with. It is nil if the target was gone then.
	Before   *View
	Sighting Sighting
	Picture  Image
	Source   CheckSource
}

// FirstLook returns how a note's target looked when the note was made.
func FirstLook(anchor Anchor, baseline Baseline) Look {
	if baseline.Seen != nil {
		return *baseline.Seen
	}
	return sketchOf(anchor.Elements, anchor.Bounds, anchor.Page)
}

// Look returns how the target looks now, in the same detail as its FirstLook. It is nil if the target is not on show.
func (t Trial) Look() *Look {
	if t.Sighting.Look == nil || t.Baseline.Seen != nil {
		return t.Sighting.Look
	}
	sketch := sketchOf(t.Sighting.Elements, t.Sighting.Bounds, t.Sighting.Page)
	sketch.Restless = t.Sighting.Look.Restless
	return &sketch
}

// Finding gives the verdict. Where it would have to guess, it says Not checked.
func (t Trial) Finding() Finding {
	look := t.Look()
	switch {
	case t.Sighting.Obstacle != "":
		return notChecked(t.Sighting.Obstacle)
	case look == nil:
		return t.absence()
	case t.Baseline.Seen != nil && t.Baseline.Seen.hasOtherScheme(*look):
		return notChecked(OtherScheme)
	case t.Anchor.Agreement != nil:
		return t.agreementFinding(*look)
	default:
		return t.comparison(*look)
	}
}

// comparison tells how a target that is on show differs from before.
func (t Trial) comparison(look Look) Finding {
	if t.Before == nil {
		return findingOf([]Difference{{Kind: PartBack}})
	}
	before, loaded := t.Before.Look, t.Baseline.Loaded
	if loaded != nil && before.AfterLoad {
		// The last try is known as a load showed it, and the person's state only from the note.
		before, loaded = *t.Baseline.Seen, &t.Before.Look
	}
	found := differences(before, look)
	if loaded != nil && (counts(found) || t.Source != FromPerson && before.hasOtherNeighbours(look)) {
		// What a load never had, such as a filled cart, is not the agent's doing.
		sinceLoad := differences(*loaded, look)
		if !counts(sinceLoad) {
			return notChecked(NeedsState)
		}
		if t.Source == FromLoad {
			found = sinceLoad
		}
	}
	if t.Source == FromPreview && (before.FilledIn || look.FilledIn) && counts(found) {
		// Other text in the field may be the person's. Check now is their word that they entered the same.
		if found = slices.DeleteFunc(found, func(d Difference) bool { return d.Kind == InText }); !counts(found) {
			return notChecked(NeedsState)
		}
	}
	if !counts(found) && paintedOtherwise(*t.Before, View{Look: look, Clip: t.Sighting.Clip, Picture: t.Picture}) {
		found = slices.Insert(found, 0, Difference{Kind: InPicture})
	}
	return findingOf(found)
}

// absence says Gone only if the target would have been on show here, and its place is empty.
func (t Trial) absence() Finding {
	expected := t.Baseline.IsOnLoad()
	if t.Source != FromLoad {
		expected = t.Source == FromPerson && t.Baseline.Reach == Enclosed && t.Sighting.Surrounded
	}
	switch {
	case !expected:
		return notChecked(NeedsState)
	case !t.Sighting.Vacant:
		return notChecked(Unrecognised)
	case t.Before == nil:
		return Finding{Verdict: Unchanged}
	default:
		return Finding{Verdict: Gone}
	}
}

// agreementFinding adds each agreed value to the comparison. A decision that was saved without a look at the page has
// only its old values to go by.
func (t Trial) agreementFinding(look Look) Finding {
	agreed, computed := t.Anchor.Agreement.Values, t.Sighting.Values
	if len(computed) != len(agreed) {
		return notChecked(PageBroken)
	}
	finding := Finding{Verdict: Unchanged}
	if t.Baseline.Seen != nil {
		finding = t.comparison(look)
	} else if slices.ContainsFunc(computed, func(value ComputedValue) bool { return value.Actual != value.Old }) {
		finding.Verdict = Changed
	}
	if finding.Verdict == NotChecked {
		return finding
	}
	for index, value := range agreed {
		check := ValueCheck{Property: value.Property, Agreed: value.New, Actual: computed[index].Actual, Met: computed[index].Actual == computed[index].Agreed}
		if !value.Changed() && check.Met {
			continue
		}
		finding.Values = append(finding.Values, check)
		finding.Differences = slices.DeleteFunc(finding.Differences, func(d Difference) bool {
			return d.Kind == InStyle && d.Part == "" && d.Name == value.Property
		})
	}
	return finding
}

func notChecked(obstacle Obstacle) Finding { return Finding{Verdict: NotChecked, Obstacle: obstacle} }

func findingOf(found []Difference) Finding {
	finding := Finding{Verdict: Unchanged, Differences: found[:min(len(found), MaxDifferences)], More: max(0, len(found)-MaxDifferences)}
	if counts(found) {
		finding.Verdict = Changed
	}
	return finding
}

// watch tells what became of an accepted proof, given a trial against its accepted look and the looks before that.
// The relapse is empty if all is as it was accepted, or could not be checked.
func (t Trial) watch(accepted Proof, earlier ...*Look) (Finding, Relapse) {
	if t.Before != nil && t.Before.Look.AfterLoad {
		// What was accepted is what a load shows, so no state is needed to see it again.
		t.Baseline.Loaded = nil
	}
	finding := t.Finding()
	if finding.Verdict == NotChecked {
		return finding, ""
	}
	if t.Anchor.Agreement != nil && t.Baseline.Seen == nil && finding.Verdict != Gone {
		switch {
		case !slices.ContainsFunc(finding.Values, func(value ValueCheck) bool { return !slices.Contains(accepted.Values, value) }):
			return finding, ""
		case finding.Verdict == Unchanged:
			finding.Verdict = Changed
			return finding, Reverted
		}
	}
	if finding.Verdict == Unchanged {
		return finding, ""
	}
	look := t.Look()
	if look != nil && counts(differences(t.beforeLook(), *look)) && slices.ContainsFunc(earlier, func(old *Look) bool {
		return old != nil && !counts(differences(*old, *look))
	}) {
		return finding, Reverted
	}
	if t.Source == FromPreview && includes(finding.Differences, InText) && !includes(finding.Differences, InStyle) {
		// The same dialog can be open for another row.
		return notChecked(NeedsState), ""
	}
	return finding, ChangedAgain
}

// beforeLook has one empty part for a target that was gone.
func (t Trial) beforeLook() Look {
	if t.Before == nil {
		return Look{Parts: [][]Node{nil}}
	}
	return t.Before.Look
}
