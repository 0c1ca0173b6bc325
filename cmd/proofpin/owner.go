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
	var text strings.Builder
	err := o.ask(ctx, http.MethodPost, path, form, &text)
	return text.String(), err
}

// ask sends a form, in the query if the method is GET, and copies the answer.
func (o owner) ask(ctx context.Context, method, path string, form url.Values, answer io.Writer) error {
	address, body := o.server.Local+views.Root+path, form.Encode()
	if method == http.MethodGet {
		address, body = address+"?"+body, ""
	}
	request, err := http.NewRequestWithContext(ctx, method, address, strings.NewReader(body))
	if err != nil {
		return err
	}
	request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	request.Header.Set("Accept", "text/plain")
	request.AddCookie(&http.Cookie{Name: handlers.SignInCookie(o.keys.Instance()), Value: o.keys.OwnerToken()})
	response, err := mcp.Loopback.RoundTrip(request)
	if err != nil {
		return review.Fail(review.Unavailable, "server_unreachable", "Cause", err)
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		reason, _ := io.ReadAll(response.Body)
		return errors.New(string(reason))
	}
	_, err = io.Copy(answer, response.Body)
	return err
}

// taskFlag chooses the task of one of the owner's commands.
type taskFlag struct {
	Task string `placeholder:"ID" help:"The task. The default is that of the current folder."`
}

// find returns the running server, and the path of the task in it.
func (f taskFlag) find(ctx context.Context, db database) (owner, string, error) {
	server, keys, err := db.running()
	if err != nil {
		return owner{}, "", err
	}
	where, err := sessionFlags{Task: f.Task}.whereabouts()
	if err != nil {
		return owner{}, "", err
	}
	as, page := owner{server: server, keys: keys}, &strings.Builder{}
	err = as.ask(ctx, http.MethodGet, "/find", url.Values{"folder": {where.Folder}, "task": {where.TaskID}}, page)
	return as, strings.TrimPrefix(page.String(), views.Root), err
}
