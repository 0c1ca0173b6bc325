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
	return o.ask(ctx, http.MethodPost, path, form)
}

// ask sends a form, in the query if the method is GET, and returns the answer.
func (o owner) ask(ctx context.Context, method, path string, form url.Values) (string, error) {
	address, body := o.server.Local+views.Root+path, form.Encode()
	if method == http.MethodGet {
		address, body = address+"?"+body, ""
	}
	request, err := http.NewRequestWithContext(ctx, method, address, strings.NewReader(body))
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
	answer, err := io.ReadAll(response.Body)
	if response.StatusCode != http.StatusOK {
		return "", errors.New(string(answer))
	}
	return string(answer), err
}

// find returns the running server, and the path of the task in it.
func (f taskFlag) find(ctx context.Context, db database) (owner, string, error) {
	server, keys, err := db.running()
	if err != nil {
		return owner{}, "", err
	}
	where, err := f.whereabouts()
	if err != nil {
		return owner{}, "", err
	}
	as := owner{server: server, keys: keys}
	page, err := as.ask(ctx, http.MethodGet, "/find", url.Values{"folder": {where.Folder}, "task": {where.TaskID}})
	return as, strings.TrimPrefix(page, views.Root), err
}
