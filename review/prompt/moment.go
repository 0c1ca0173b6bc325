package prompt

import (
	"fmt"
	"strings"

	"github.com/proofpin/proofpin/review"
)

// describeMoment says when a note points, and what the person did to get there.
func describeMoment(data *pageData, moment review.Moment) {
	when := fmt.Sprintf("%s in a %s", moment.Time, moment.Source)
	if moment.Source == "rewind" {
		when = "rewound to an earlier state of the page, which may have gone since"
	}
	data.add("moment", when, shortFact)
	data.add("recorded page", moment.Address, longFact)
	for _, action := range moment.Actions {
		what := action.Kind + " " + action.Target
		if action.Text != "" {
			what += " “" + action.Text + "”"
		}
		data.add(fmt.Sprintf("  %.1f s before", float64(action.Before)/1000), strings.TrimSpace(what), shortFact)
	}
}
