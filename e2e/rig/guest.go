package rig

import (
	"net/http"
	"net/url"
	"strings"
)

// Invite invites someone to the folder's task, as an editor or a viewer, and joins under a name.
// What it returns opens browsers and clients as that guest.
func (p *Proofpin) Invite(role, name string) *Proofpin {
	p.t.Helper()
	guest := *p
	guest.Link = strings.TrimSpace(p.Run("invite", "--role", role))
	client := guest.Client()
	joined := client.Submit("", url.Values{"name": {name}}, nil)
	cookie, err := http.ParseSetCookie(joined.Header.Get("Set-Cookie"))
	Check(p.t, err)
	guest.Link = p.Origin + "/_proofpin/signin?token=" + cookie.Value + "&to=" + strings.TrimPrefix(joined.Header.Get("HX-Redirect"), "/_proofpin/")
	return &guest
}
