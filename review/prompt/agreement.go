package prompt

import (
	"strings"

	"github.com/proofpin/proofpin/review"
)

// describeAgreement lists a saved decision's values. They are page data, since the page names its tokens.
func describeAgreement(data *pageData, agreement review.Agreement) {
	data.add("decision", agreement.Title, shortFact)
	data.add("tuned on your proposed HTML, sha256", agreement.Bundle, shortFact)
	data.add("tuned on every match of", agreement.Selector, longFact)
	var kept []string
	for _, value := range agreement.Values {
		switch change := value.Line(); {
		case !value.Changed():
			kept = append(kept, value.Property+": "+value.Old)
		case value.Label == value.Property:
			data.add("  change", change, 2*longFact)
		default:
			data.add("  change", change+" ["+value.Label+"]", 2*longFact)
		}
	}
	data.add("  keep", strings.Join(kept, "; "), 2*longFact)
}
