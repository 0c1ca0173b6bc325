package views

import (
	"encoding/base64"

	"github.com/a-h/templ"
	"rsc.io/qr"

	"github.com/proofpin/proofpin/review"
)

// PeopleTab is the owner's tab for sharing a task.
const PeopleTab = "people"

// JoinPath returns the address of an invitation.
func JoinPath(token string) string { return Root + "/join/" + token }

// Link is an invitation that has just been made.
type Link struct {
	Role review.Role
	URL  string
}

func (l Link) qrCode() (templ.SafeURL, error) {
	code, err := qr.Encode(l.URL, qr.M)
	if err != nil {
		return "", err
	}
	return templ.SafeURL("data:image/png;base64," + base64.StdEncoding.EncodeToString(code.PNG())), nil
}
