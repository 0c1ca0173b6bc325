package review

import "testing"

func TestAColourInAnotherSpaceIsNoChange(t *testing.T) {
	for _, c := range []struct {
		old, now string
		changed  bool
	}{
		{"rgb(255, 255, 255)", "oklch(1 0 0)", false},
		{"1px solid rgb(29, 36, 32)", "1px solid oklch(0.251861 0.0125399 160.289)", false},
		{"rgba(0, 0, 0, 0.5)", "oklab(0 0 0 / 0.5)", false},
		{"rgb(255, 0, 0)", "color(srgb 1 0 0)", false},
		{"rgb(255, 0, 0)", "lab(54.29 80.8 69.89)", false},
		{"1px solid rgb(29, 36, 32)", "2px solid oklch(0.251861 0.0125399 160.289)", true},
		{"rgb(254, 255, 255)", "oklch(1 0 0)", true},
		{"rgb(0, 0, 0)", "oklab(0 0 0 / 0.5)", true},
		{"oklch(0.7 0.35 140)", "oklch(0.7 0.351 140)", true},
		{"rgb(0, 0, 0)", "color(unknown 0 0 0)", true},
	} {
		styled := func(value string) Look { return *buttonLook(func(l *Look) { l.Styles[0]["border"] = value }) }
		if found := differences(styled(c.old), styled(c.now)); counts(found) != c.changed {
			t.Errorf("%s → %s: got %v", c.old, c.now, found)
		}
	}
}
