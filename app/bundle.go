package app

import (
	"context"

	"github.com/proofpin/proofpin/review"
	"github.com/proofpin/proofpin/store"
)

type bundleRefusalKey struct{}

// RefusingBundles returns a context in which a proposed bundle is refused with reason, because nothing could show it.
func RefusingBundles(ctx context.Context, reason error) context.Context {
	return context.WithValue(ctx, bundleRefusalKey{}, reason)
}

func addBundle(ctx context.Context, tx *store.Tx, bundle review.Bundle) error {
	if reason, ok := ctx.Value(bundleRefusalKey{}).(error); ok {
		return reason
	}
	return tx.AddBundle(bundle)
}

// Bundle returns the bytes with a digest. It takes no actor: their origin has no credentials, so the digest is the key.
func (a *App) Bundle(ctx context.Context, digest string) (review.Bundle, error) {
	bundle, err := a.store.Read(ctx).Bundle(digest)
	if err == nil && bundle.Digest() != digest {
		return nil, review.ErrBundleMissing
	}
	return bundle, err
}
