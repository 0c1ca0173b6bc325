// Package store keeps everything in one SQLite file. It has one writer and a pool of readers.
package store

import (
	"context"
	"database/sql"
	"errors"
	"net/url"
	"os"
	"path/filepath"
	"sync"
	"time"

	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"

	"github.com/proofpin/proofpin/review"
	"github.com/proofpin/proofpin/store/db"
)

const readers = 4

// Store is an open database.
type Store struct {
	pools   []*sql.DB
	reads   *db.Queries
	writing sync.Mutex
	writer  *statements
	conn    *sql.Conn
}

// Open opens the database at path, making or upgrading it as needed. Only the user may read the file.
func Open(ctx context.Context, path string) (*Store, error) {
	// SQLite gives its journal the mode of the database file.
	file, err := os.OpenFile(path, os.O_CREATE|os.O_RDONLY, 0o600)
	if err != nil {
		return nil, err
	}
	_ = file.Close()

	writes := pool(path, 1, "synchronous(FULL)", "foreign_keys(1)", "journal_size_limit(16777216)")
	reads := pool(path, readers, "query_only(1)")
	store := &Store{pools: []*sql.DB{reads, writes}, reads: db.New(&statements{uncompiled: reads})}
	if err = migrate(ctx, writes, path); err == nil {
		store.conn, err = writes.Conn(ctx)
	}
	if err != nil {
		return nil, errors.Join(explain(err), store.Close())
	}
	store.writer = &statements{uncompiled: store.conn}
	return store, nil
}

func pool(path string, size int, pragmas ...string) *sql.DB {
	options := url.Values{"_pragma": append([]string{"busy_timeout(5000)"}, pragmas...), "_txlock": {"immediate"}}
	address := url.URL{Scheme: "file", OmitHost: true, Path: filepath.ToSlash(path), RawQuery: options.Encode()}
	// Open fails only for a driver that is not registered.
	connections, _ := sql.Open("sqlite", address.String())
	connections.SetMaxOpenConns(size)
	connections.SetMaxIdleConns(size)
	return connections
}

// Close waits for the running transaction, and closes the database.
func (s *Store) Close() (err error) {
	s.writing.Lock()
	defer s.writing.Unlock()
	if s.conn != nil {
		s.writer.close()
		err = s.conn.Close()
	}
	for _, connections := range s.pools {
		err = errors.Join(err, connections.Close())
	}
	return err
}

// Reader runs queries for one request.
type Reader struct {
	ctx context.Context
	q   *db.Queries
}

// Read returns a Reader. Each of its queries sees the latest commit.
func (s *Store) Read(ctx context.Context) Reader {
	// Queries are short, and the driver starts a goroutine for each one that can be cancelled.
	return Reader{ctx: context.WithoutCancel(ctx), q: s.reads}
}

// Tx is the transaction that Write runs. Its reads see its own writes.
type Tx struct {
	Reader
	// Now is when the transaction began. Transactions get times in the order of their commits.
	Now time.Time
	// Events holds the revision that each changed task has reached.
	Events []review.Event
}

// Write runs work in one transaction, and returns its events once it is on disk.
func (s *Store) Write(ctx context.Context, work func(*Tx) error) ([]review.Event, error) {
	s.writing.Lock()
	defer s.writing.Unlock()
	ctx = context.WithoutCancel(ctx)
	if _, err := s.writer.ExecContext(ctx, "BEGIN IMMEDIATE"); err != nil {
		return nil, explain(err)
	}
	committed := false
	defer func() {
		if !committed {
			// This fails only if SQLite has rolled back already.
			_, _ = s.writer.ExecContext(ctx, "ROLLBACK")
		}
	}()
	tx := &Tx{ctx: ctx, q: db.New(s.writer), Now: time.Now()}
	if err := work(tx); err != nil {
		return nil, explain(err)
	}
	if _, err := s.writer.ExecContext(ctx, "COMMIT"); err != nil {
		return nil, explain(err)
	}
	committed = true
	return tx.Events, nil
}

// sqliteCode returns the primary result code of an error from SQLite, else 0.
func sqliteCode(err error) int {
	if failure, ok := errors.AsType[*sqlite.Error](err); ok {
		return failure.Code() & 0xff
	}
	return 0
}

// explain names the failures that a person can mend.
func explain(err error) error {
	// Callers make the IDs of notes, sessions and decisions, and may pick one that another task has.
	if failure, ok := errors.AsType[*sqlite.Error](err); ok && failure.Code() == sqlite3.SQLITE_CONSTRAINT_PRIMARYKEY {
		return review.ErrKeyReused
	}
	switch sqliteCode(err) {
	case sqlite3.SQLITE_FULL:
		return review.Fail(review.Unavailable, "disk_full")
	case sqlite3.SQLITE_IOERR:
		return review.Fail(review.Unavailable, "disk_failed", "Cause", err)
	default:
		return err
	}
}
