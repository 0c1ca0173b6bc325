package review

import (
	"crypto/sha256"
	"encoding/hex"
)

// MaxBundle is how large the HTML of a proposed decision may be.
const MaxBundle = 2 * MiB

// Bundle is self-contained HTML that an agent proposed. It is kept for ever under its digest.
type Bundle []byte

// Digest returns the bundle's SHA-256 in hex.
func (b Bundle) Digest() string {
	sum := sha256.Sum256(b)
	return hex.EncodeToString(sum[:])
}

// ErrBundleMissing answers a digest that no decision has.
var ErrBundleMissing = Fail(NotFound, "bundle_missing")
