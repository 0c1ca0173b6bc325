package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/adrg/xdg"

	"github.com/proofpin/proofpin/agents/mcp"
	"github.com/proofpin/proofpin/review"
)

// toolFlags are shared by the commands that give a shell one of the agent's tools.
type toolFlags struct {
	sessionFlags
	JSON bool `name:"json" help:"Print JSON."`
}

func (f toolFlags) run(ctx context.Context, db database, tool string, arguments map[string]any) error {
	client, err := f.client(db)
	if err != nil {
		return err
	}
	answer, err := client.Run(ctx, tool, arguments)
	if err != nil {
		return err
	}
	return f.print(answer)
}

// waitFlags are shared by the commands that wait.
type waitFlags struct {
	toolFlags
	Timeout *float64 `placeholder:"SECONDS" help:"Give up after this long, with exit code 124. The default is never."`
}

func (f waitFlags) await(ctx context.Context, db database, tool string, arguments map[string]any) error {
	client, err := f.client(db)
	if err != nil {
		return err
	}
	patience := time.Duration(math.MaxInt64 / 2)
	if f.Timeout != nil {
		patience = time.Duration(min(*f.Timeout, patience.Seconds()) * float64(time.Second))
	}
	if _, _, err := client.Find(); err != nil {
		fmt.Fprintln(os.Stderr, "proofpin: waiting for Proofpin to start")
	}
	answer, err := client.Await(ctx, tool, arguments, time.Now().Add(patience))
	if err != nil {
		return err
	}
	if answer.Data == nil {
		return errTimedOut
	}
	return f.print(answer)
}

func (f toolFlags) print(answer mcp.Answer) error {
	text, lists := answer.Text+"\n", map[string][]keptFile{"images": {}}
	var failures []error
	keep := func(list, label, id, name string, content []byte) {
		path, err := keepFile(name, content)
		failures = append(failures, err)
		lists[list] = append(lists[list], keptFile{ID: id, Path: path})
		text += fmt.Sprintf("%s %s: %s\n", label, id, path)
	}
	for _, file := range answer.Files {
		keep("files", "File", file.ID, file.ID+"-"+file.Name, file.Bytes)
	}
	for _, image := range answer.Images {
		keep("images", "Image", image.ID, image.ID+image.Extension(), image.Bytes)
	}
	if err := errors.Join(failures...); err != nil {
		return err
	}
	if !f.JSON {
		_, err := fmt.Print(text)
		return err
	}
	for name, files := range lists {
		answer.Data[name] = files
	}
	encoder := json.NewEncoder(os.Stdout)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(answer.Data)
}

type keptFile struct {
	ID   string `json:"id"`
	Path string `json:"path"`
}

// keepFile writes a file that only the user can read, outside the project.
func keepFile(name string, content []byte) (string, error) {
	folder := filepath.Join(xdg.CacheHome, "proofpin")
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return "", err
	}
	path := filepath.Join(folder, filepath.Base(name))
	return path, os.WriteFile(path, content, 0o600)
}

type waitCommand struct {
	After int64 `placeholder:"ID" help:"Acknowledge this message first."`
	waitFlags
}

func (w waitCommand) Run(ctx context.Context, db database) error {
	return w.await(ctx, db, "wait_for_feedback", map[string]any{"after": w.After})
}

type noteCommand struct {
	Note int `arg:"" help:"The note's number."`
	toolFlags
}

func (n noteCommand) Run(ctx context.Context, db database) error {
	return n.run(ctx, db, "get_note", map[string]any{"note": n.Note})
}

type replyCommand struct {
	Note   int      `arg:"" help:"The note's number."`
	Text   []string `arg:"" help:"The reply, or - to read it from stdin."`
	Status string   `enum:",done,question,declined" default:"" help:"done, question or declined."`
	toolFlags
}

func (r replyCommand) Run(ctx context.Context, db database) error {
	text := strings.Join(r.Text, " ")
	if text == "-" {
		piped, err := io.ReadAll(io.LimitReader(os.Stdin, int64(review.MaxComment)+1))
		if err != nil {
			return err
		}
		if err := review.CheckSize(len(piped), review.MaxComment, "comment_too_long"); err != nil {
			return err
		}
		text = string(piped)
	}
	return r.run(ctx, db, "reply", map[string]any{"note": r.Note, "text": text, "status": r.Status})
}
