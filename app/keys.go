package app

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/base64"
	"strings"
)

// Keys derives tokens from the secret that is kept beside the database. So none is stored, and each survives a restart.
type Keys struct {
	Secret []byte
}

// What a token is for. One made for a purpose opens nothing else.
const (
	forSignIn   = "sign-in"
	forPreview  = "preview"
	forSession  = "session"
	forShell    = "shell"
	forPointing = "pointing"
)

const ownerID = "owner"

// OwnerToken signs the owner in.
func (k Keys) OwnerToken() string { return k.sign(forSignIn, ownerID) }

// ShellToken lets the owner's own commands act as the agent of any session that they name.
func (k Keys) ShellToken() string { return k.sign(forShell, "shell") }

// Instance tells this database's cookies from those of another Proofpin on the same host name.
func (k Keys) Instance() string { return k.mac("instance", "")[:8] }

func (k Keys) sign(purpose, subject string) string {
	return subject + "." + k.mac(purpose, subject)
}

// verify returns the subject of a token that was made for purpose.
func (k Keys) verify(purpose, token string) (subject string, ok bool) {
	subject, _, _ = strings.Cut(token, ".")
	return subject, hmac.Equal([]byte(token), []byte(k.sign(purpose, subject)))
}

func (k Keys) mac(purpose, subject string) string {
	mac := hmac.New(sha256.New, k.Secret)
	mac.Write([]byte(purpose + "\x00" + subject))
	return base64.RawURLEncoding.EncodeToString(mac.Sum(nil)[:24])
}
