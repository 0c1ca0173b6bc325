package main

import (
	"github.com/proofpin/proofpin/app"
	"github.com/proofpin/proofpin/preview"
)

// bundleFlags say where the HTML that agents propose runs when Proofpin is not on loopback.
type bundleFlags struct {
	BundleOrigin         string `placeholder:"URL" help:"Off loopback: an HTTPS origin on another registrable domain, for the HTML that agents propose."`
	BundleCredentialFree bool   `help:"Declare that the bundle origin's domain has no cookies, logins or other sites."`
}

func (f bundleFlags) newBundles(application *app.App, door door) (*preview.Bundles, error) {
	return preview.NewBundles(preview.BundleConfig{
		Host: door.host, PublicOrigin: door.public.origin, PreviewDomain: door.public.previewDomain,
		Origin: f.BundleOrigin, CredentialFree: f.BundleCredentialFree, Load: application.Bundle,
	})
}
