package app

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"crypto/subtle"
	"strings"

	"github.com/proofpin/proofpin/review"
)

// Access is a signed-in person.
type Access struct {
	Actor review.Actor
	// Lasts ends when the person's roles change, and with it their open streams and previews.
	Lasts context.Context
}

type lease struct {
	lasts context.Context
	end   context.CancelFunc
}

// newToken returns a token for a row, and the hash to store in that row.
func newToken(id string) (token string, hash []byte) {
	token = id + "." + rand.Text()
	return token, hashOf(token)
}

func hashOf(token string) []byte {
	sum := sha256.Sum256([]byte(token))
	return sum[:]
}

func rowOf(token string) string {
	id, _, _ := strings.Cut(token, ".")
	return id
}

func opens(token string, hash []byte) bool {
	return subtle.ConstantTimeCompare(hashOf(token), hash) == 1
}

// Person returns who a sign-in token belongs to.
func (a *App) Person(token string) (Access, error) {
	if _, ok := a.keys.verify(forSignIn, token); ok {
		return a.accessOf(ownerID)
	}
	if person, err := a.store.Read(context.Background()).Person(rowOf(token)); err != nil || !opens(token, person.TokenHash) {
		return Access{}, review.ErrSignedOut
	}
	return a.accessOf(rowOf(token))
}

func (a *App) accessOf(personID string) (Access, error) {
	if personID == ownerID {
		return Access{Actor: review.Actor{ID: ownerID, IsOwner: true}, Lasts: context.Background()}, nil
	}
	// The lease comes before the roles are read, so that a change between the two ends it.
	a.mutex.Lock()
	held, ok := a.leases[personID]
	if !ok {
		held.lasts, held.end = context.WithCancel(context.Background())
		a.leases[personID] = held
	}
	a.mutex.Unlock()
	person, err := a.store.Read(context.Background()).Person(personID)
	return Access{Actor: person.Actor, Lasts: held.lasts}, err
}

// endLease closes what a person has open. What they still may see, their browser opens again.
func (a *App) endLease(personID string) {
	a.mutex.Lock()
	defer a.mutex.Unlock()
	if held, ok := a.leases[personID]; ok {
		held.end()
		delete(a.leases, personID)
	}
}

// PreviewPass returns what admits a person's browser to previews, and to nothing else.
func (a *App) PreviewPass(actor review.Actor) string {
	return a.keys.sign(forPreview, actor.ID)
}

// AdmitToPreview checks a pass for a task. The context ends when the access is taken away.
func (a *App) AdmitToPreview(pass, taskID string) (context.Context, bool) {
	personID, ok := a.keys.verify(forPreview, pass)
	if !ok {
		return a.admitPointer(pass, taskID)
	}
	access, err := a.accessOf(personID)
	return access.Lasts, err == nil && access.Actor.Can(review.Watch, taskID)
}
