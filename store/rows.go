package store

import (
	"database/sql"
	"encoding/json"
	"errors"
)

// orMissing replaces "no rows" with the error of the noun that was looked for.
func orMissing(err, missing error) error {
	if errors.Is(err, sql.ErrNoRows) {
		return missing
	}
	return err
}

// each converts the rows of a query.
func each[Row, Noun any](rows []Row, convert func(Row) Noun) []Noun {
	nouns := make([]Noun, len(rows))
	for i, row := range rows {
		nouns[i] = convert(row)
	}
	return nouns
}

// decodeEach converts the rows of a query that hold JSON.
func decodeEach[Row, Noun any](rows []Row, err error, decode func(Row) (Noun, error)) ([]Noun, error) {
	nouns := make([]Noun, len(rows))
	for i := 0; i < len(rows) && err == nil; i++ {
		nouns[i], err = decode(rows[i])
	}
	return nouns, err
}

// decodeOptional reads the JSON of a row that need not exist. Without the row it returns the zero value.
func decodeOptional[T any](encoded string, err error) (value T, _ error) {
	if err != nil {
		return value, orMissing(err, nil)
	}
	err = json.Unmarshal([]byte(encoded), &value)
	return value, err
}

// nullable stores an empty ID as NULL.
func nullable(id string) sql.NullString {
	return sql.NullString{String: id, Valid: id != ""}
}

// nullableMessage stores message 0, which is none, as NULL.
func nullableMessage(id int64) sql.NullInt64 {
	return sql.NullInt64{Int64: id, Valid: id != 0}
}
