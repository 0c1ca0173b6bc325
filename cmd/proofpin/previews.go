package main

import (
	"github.com/proofpin/proofpin/app"
	"github.com/proofpin/proofpin/handlers"
	"github.com/proofpin/proofpin/preview"
	"github.com/proofpin/proofpin/views"
)

func newPreviews(application *app.App, door door, keys app.Keys) *preview.Server {
	return preview.New(preview.Config{
		Host: door.host, ChromePort: door.port, KnownHost: door.knows,
		PublicOrigin: door.public.origin, PreviewDomain: door.public.previewDomain,
		PassCookie: handlers.PassCookie(keys.Instance()), Admit: application.AdmitToPreview, Explain: views.ExplainInPreview,
		Media: application.PreviewMedia,
	})
}
