package store_test

import (
	"bytes"
	"database/sql"
	"errors"
	"os"
	"path/filepath"
	"testing"

	"github.com/proofpin/proofpin/review"
	"github.com/proofpin/proofpin/store"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func execute(t *testing.T, path, statement string) {
	database, err := sql.Open("sqlite", path)
	check(t, err)
	_, err = database.Exec(statement)
	check(t, errors.Join(err, database.Close()))
}

func TestDataSurvivesReopeningAtAnyPath(t *testing.T) {
	path := filepath.Join(t.TempDir(), "my notes 100% #1?.db")
	database, err := store.Open(t.Context(), path)
	check(t, err)
	_, err = database.Write(t.Context(), func(tx *store.Tx) error { return tx.AddTask(review.Task{ID: "a", Title: "Shop"}) })
	check(t, err)
	for _, file := range []string{path, path + "-wal"} {
		info, err := os.Stat(file)
		check(t, err)
		if info.Mode().Perm() != 0o600 {
			t.Errorf("%s has mode %v", file, info.Mode())
		}
	}
	check(t, database.Close())

	database, err = store.Open(t.Context(), path)
	check(t, err)
	defer database.Close()
	if task, err := database.Read(t.Context()).Task("a"); task.Title != "Shop" {
		t.Fatalf("got %v, %v", task, err)
	}
}

func TestOtherFilesAreRefusedAndLeftAlone(t *testing.T) {
	for name, c := range map[string]struct {
		key  string
		make func(path string)
	}{
		"text":            {"database_foreign", func(path string) { check(t, os.WriteFile(path, bytes.Repeat([]byte("notes\n"), 200), 0o600)) }},
		"another program": {"database_foreign", func(path string) { execute(t, path, "CREATE TABLE recipes (name)") }},
		"newer": {"database_newer", func(path string) {
			database, err := store.Open(t.Context(), path)
			check(t, err)
			check(t, database.Close())
			execute(t, path, "INSERT INTO goose_db_version (version_id, is_applied) VALUES (9999, 1)")
		}},
	} {
		path := filepath.Join(t.TempDir(), "file.db")
		c.make(path)
		before, _ := os.ReadFile(path)
		_, err := store.Open(t.Context(), path)
		if failure, ok := errors.AsType[*review.Error](err); !ok || failure.Key != c.key {
			t.Errorf("%s: got %v, want %s", name, err, c.key)
		}
		if after, _ := os.ReadFile(path); !bytes.Equal(before, after) {
			t.Errorf("%s: the file was changed", name)
		}
	}
}
