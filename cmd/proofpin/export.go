package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"github.com/mattn/go-isatty"

	"github.com/proofpin/proofpin/app"
	"github.com/proofpin/proofpin/review"
	"github.com/proofpin/proofpin/store"
	"github.com/proofpin/proofpin/views"
)

type exportCommand struct {
	File   string `arg:"" optional:"" help:"The file to write, or - for stdout. The default is proofpin-review.html, or stdout in a pipe."`
	Format string `enum:",html,markdown,md" default:"" help:"html or markdown. The default follows the file's name."`
	taskFlag
}

// Run reads the database itself, so that a review can be exported after its server has stopped.
func (e exportCommand) Run(ctx context.Context, db database) error {
	if _, err := os.Stat(string(db)); err != nil {
		return review.Fail(review.NotFound, "file_missing", "Path", db)
	}
	where, err := e.whereabouts()
	if err != nil {
		return err
	}
	data, err := store.Open(ctx, string(db))
	if err != nil {
		return err
	}
	defer data.Close()
	// Whoever can read the file owns it.
	application, owner := app.New(data, app.Keys{}, ""), review.Actor{IsOwner: true}
	task, err := application.TaskAt(ctx, owner, where)
	if err != nil {
		return err
	}
	report, err := application.Report(ctx, owner, task)
	if err != nil {
		return err
	}
	format := cmp.Or(e.Format, strings.TrimPrefix(strings.ToLower(filepath.Ext(e.File)), "."))
	switch {
	case format == "md" || format == "markdown":
		return writeMarkdown(ctx, report, cmp.Or(e.File, "proofpin-review.md"))
	case e.File == "-" || e.File == "" && !isatty.IsTerminal(os.Stdout.Fd()):
		return views.ExportHTML(report).Render(ctx, os.Stdout)
	default:
		return writeHTML(ctx, report, cmp.Or(e.File, "proofpin-review.html"))
	}
}

func writeHTML(ctx context.Context, report review.Report, path string) error {
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	return wrote(path, errors.Join(views.ExportHTML(report).Render(ctx, file), file.Close()))
}

func writeMarkdown(ctx context.Context, report review.Report, path string) error {
	if path == "-" {
		return review.Fail(review.Invalid, "export_needs_file")
	}
	folder := strings.TrimSuffix(path, filepath.Ext(path)) + "-pictures"
	text, err := views.ExportMarkdown(ctx, report, func(image review.Image) (string, error) {
		name := image.ID + image.Extension()
		err := errors.Join(os.MkdirAll(folder, 0o755), os.WriteFile(filepath.Join(folder, name), image.Bytes, 0o644))
		return url.PathEscape(filepath.Base(folder)) + "/" + name, err
	})
	if err != nil {
		return err
	}
	return wrote(path, os.WriteFile(path, []byte(text), 0o644))
}

func wrote(path string, err error) error {
	if err == nil {
		_, err = fmt.Println(path)
	}
	return err
}
