package store

import (
	"context"
	"database/sql"
	"embed"
	"fmt"
	"io/fs"

	"github.com/pressly/goose/v3"
	sqlite3 "modernc.org/sqlite/lib"

	"github.com/proofpin/proofpin/review"
)

// applicationID marks a SQLite file as Proofpin's. It is "PPin" in ASCII.
const applicationID = 0x5050696e

//go:embed migrations/*.sql
var migrations embed.FS

// migrate brings the database to the latest format. It leaves another program's file, or a newer one, untouched.
func migrate(ctx context.Context, database *sql.DB, path string) error {
	var owner, tables int
	err := database.QueryRowContext(ctx, "SELECT application_id, (SELECT count(*) FROM sqlite_schema) FROM pragma_application_id").
		Scan(&owner, &tables)
	if sqliteCode(err) == sqlite3.SQLITE_NOTADB || err == nil && tables > 0 && owner != applicationID {
		return review.Fail(review.Invalid, "database_foreign", "Path", path)
	}
	if err != nil {
		return err
	}
	if tables == 0 {
		if _, err := database.ExecContext(ctx, fmt.Sprint("PRAGMA auto_vacuum = INCREMENTAL; PRAGMA application_id = ", applicationID)); err != nil {
			return err
		}
	}
	// A backup arrives without a write-ahead log.
	if _, err := database.ExecContext(ctx, "PRAGMA journal_mode = WAL"); err != nil {
		return err
	}
	files, _ := fs.Sub(migrations, "migrations")
	provider, err := goose.NewProvider(goose.DialectSQLite3, database, files)
	if err != nil {
		return err
	}
	current, latest, err := provider.GetVersions(ctx)
	if err != nil || current == latest {
		return err
	}
	if current > latest {
		return review.Fail(review.Invalid, "database_newer", "Path", path, "Format", current, "Known", latest)
	}
	_, err = provider.Up(ctx)
	return err
}
