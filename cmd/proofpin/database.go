package main

import (
	"crypto/rand"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/adrg/xdg"
	"github.com/gofrs/flock"

	"github.com/proofpin/proofpin/agents/mcp"
	"github.com/proofpin/proofpin/app"
)

// database is the path of the SQLite file. Three small files beside it let commands find the server that has it open:
// .lock is held by that server, .server says where it listens, and .key holds the secret behind every token.
type database string

func defaultDatabase() database {
	return database(filepath.Join(xdg.DataHome, "proofpin", "proofpin.db"))
}

func (d database) beside(suffix string) string { return string(d) + suffix }

func (d database) lock() *flock.Flock { return flock.New(d.beside(".lock")) }

// announcement is what a server says of itself in the .server file.
type announcement struct {
	// Local is the origin for commands on this machine, and Browser the one for links.
	Local   string `json:"local"`
	Browser string `json:"browser"`
	Port    int    `json:"port"`
	// Ready is false from the moment that a server takes the lock until it has opened its first task.
	Ready bool `json:"ready"`
}

func (d database) announced() (server announcement) {
	// A file that is missing or half written reads as "not ready".
	text, _ := os.ReadFile(d.beside(".server"))
	_ = json.Unmarshal(text, &server)
	return server
}

func (d database) announce(server announcement) error {
	text, _ := json.Marshal(server)
	return os.WriteFile(d.beside(".server"), text, 0o600)
}

// running finds the server. The lock proves that it is alive, so no token goes to whoever has its old port.
func (d database) running() (announcement, app.Keys, error) {
	lock := d.lock()
	free, err := lock.TryRLock()
	_ = lock.Unlock()
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return announcement{}, app.Keys{}, err
	}
	server := d.announced()
	if free || !server.Ready {
		return server, app.Keys{}, mcp.ErrNotRunning
	}
	secret, err := os.ReadFile(d.beside(".key"))
	return server, app.Keys{Secret: secret}, err
}

// keys reads the secret, or makes it. Only the holder of the lock may call it.
func (d database) keys() (app.Keys, error) {
	secret, err := os.ReadFile(d.beside(".key"))
	// A crash can leave the file empty, and an empty secret would be no secret.
	if errors.Is(err, fs.ErrNotExist) || err == nil && len(secret) < len(rand.Text()) {
		secret = []byte(rand.Text() + rand.Text())
		err = os.WriteFile(d.beside(".key"), secret, 0o600)
	}
	return app.Keys{Secret: secret}, err
}
