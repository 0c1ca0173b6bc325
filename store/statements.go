package store

import (
	"context"
	"database/sql"
	"sync"

	"github.com/proofpin/proofpin/store/db"
)

// statements runs the generated queries, and compiles each only once: compiling costs more than running most of them.
type statements struct {
	uncompiled db.DBTX
	compiled   sync.Map
}

func (s *statements) PrepareContext(ctx context.Context, query string) (*sql.Stmt, error) {
	if statement, ok := s.compiled.Load(query); ok {
		return statement.(*sql.Stmt), nil
	}
	statement, err := s.uncompiled.PrepareContext(ctx, query)
	if err != nil {
		return nil, err
	}
	first, raced := s.compiled.LoadOrStore(query, statement)
	if raced {
		_ = statement.Close()
	}
	return first.(*sql.Stmt), nil
}

// close lets the connection close for real, which is when SQLite folds its log into the file.
func (s *statements) close() {
	for _, statement := range s.compiled.Range {
		_ = statement.(*sql.Stmt).Close()
	}
}

func (s *statements) ExecContext(ctx context.Context, query string, args ...any) (sql.Result, error) {
	statement, err := s.PrepareContext(ctx, query)
	if err != nil {
		return nil, err
	}
	return statement.ExecContext(ctx, args...)
}

func (s *statements) QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error) {
	statement, err := s.PrepareContext(ctx, query)
	if err != nil {
		return nil, err
	}
	return statement.QueryContext(ctx, args...)
}

func (s *statements) QueryRowContext(ctx context.Context, query string, args ...any) *sql.Row {
	statement, err := s.PrepareContext(ctx, query)
	if err != nil {
		// Only database/sql can make a Row that holds an error, so let it meet the same one.
		return s.uncompiled.QueryRowContext(ctx, query, args...)
	}
	return statement.QueryRowContext(ctx, args...)
}
