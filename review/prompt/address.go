package prompt

import "github.com/proofpin/proofpin/review"

// Route returns a page's route without the values that look secret, for anything that leaves Proofpin.
func Route(page review.Page) string { return redact(page.Route) }
