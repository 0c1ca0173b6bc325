package views

import "testing"

func TestTheWordsThatDifferStandOut(t *testing.T) {
	for _, c := range [][3]string{
		{"send somthing green", "send something green", "send |somthing |green"},
		{"a a", "a a a", "a ||a"},
		{"Pay", "Order", "|Pay|"},
		{"", "Order", "||"},
	} {
		if lead, own, tail := aroundDifference(c[0], c[1]); lead+"|"+own+"|"+tail != c[2] {
			t.Errorf("%q beside %q: got %q, %q and %q", c[0], c[1], lead, own, tail)
		}
	}
}
