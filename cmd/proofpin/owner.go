package main

import (
	"context"
	"errors"
	"io"
	"net/http"
	"net/url"
	"strings"

	"github.com/proofpin/proofpin/agents/mcp"
	"github.com/proofpin/proofpin/app"
	"github.com/proofpin/proofpin/handlers"
	"github.com/proofpin/proofpin/review"
	"github.com/proofpin/proofpin/views"
)

// owner sends the owner's forms to the running server, and asks for answers in plain text.
type owner struct {
	server announcement
	keys   app.Keys
}

func (o owner) post(ctx context.Context, path string, form url.Values) (string, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, o.server.Local+views.Root+path, strings.NewReader(form.Encode()))
	if err != nil {
		return "", err
	}
	request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	request.Header.Set("Accept", "text/plain")
	request.AddCookie(&http.Cookie{Name: handlers.SignInCookie(o.keys.Instance()), Value: o.keys.OwnerToken()})
	response, err := mcp.Loopback.RoundTrip(request)
	if err != nil {
		return "", review.Fail(review.Unavailable, "server_unreachable", "Cause", err)
	}
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	if err == nil && response.StatusCode != http.StatusOK {
		err = errors.New(string(text))
	}
	return string(text), err
}
