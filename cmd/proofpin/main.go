// Command proofpin lets you point at a running app, send notes to a coding agent, and see proof that it changed.
package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"

	"github.com/alecthomas/kong"
	kongcompletion "github.com/jotaen/kong-completion"

	"github.com/proofpin/proofpin/views"
)

const description = `Point at your running app, say what is wrong, and send it to any coding agent.

Examples:

  proofpin 5173                  review the dev server on that port
  proofpin site/index.html       review a file or a folder
  proofpin 5173 --agent claude   run the agent beside the app
  proofpin invite --role editor  print a link for a teammate
  proofpin wait                  as an agent: print the next message
  proofpin reply 3 "Widened it" --status done

For --listen, --no-open, --agent and self-hosting, run proofpin open --help.`

type commands struct {
	ShowVersion kong.VersionFlag `name:"version" help:"Print the version."`
	Database    database         `name:"db" env:"PROOFPIN_DB" type:"path" placeholder:"FILE" help:"The database. The default is in your data folder."`

	Open       openCommand               `cmd:"" default:"withargs" help:"Review a target. This is the default command."`
	MCP        mcpCommand                `cmd:"" name:"mcp" help:"Serve the agent's tools over MCP on stdio."`
	Wait       waitCommand               `cmd:"" help:"Wait for the next message, and print it."`
	Note       noteCommand               `cmd:"" help:"Print all that is known of a sent note."`
	Reply      replyCommand              `cmd:"" help:"Answer a note."`
	Step       stepCommand               `cmd:"" help:"Record a step on the timeline, with its screenshots and UI tree."`
	Point      pointCommand              `cmd:"" help:"Ask the person to point at something, and print what they picked."`
	Invite     inviteCommand             `cmd:"" help:"Print a link that invites someone to the task."`
	Export     exportCommand             `cmd:"" help:"Write the review as one HTML page, or as Markdown with pictures."`
	Backup     backupCommand             `cmd:"" help:"Copy the database, also while the server runs."`
	Completion kongcompletion.Completion `cmd:"" help:"Print what sets up tab completion for your shell."`
	Version    versionCommand            `cmd:"" help:"Print the version."`
}

// Exit codes, beside 0.
const (
	exitFailed      = 1
	exitUsage       = 2
	exitTimedOut    = 124
	exitInterrupted = 130
)

var errTimedOut = errors.New("nothing arrived in time")

func main() {
	os.Exit(run())
}

func run() int {
	slog.SetDefault(slog.New(slog.NewTextHandler(os.Stderr, nil)))
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()

	var cli commands
	parser := kong.Must(&cli, kong.Name("proofpin"), kong.Description(description), kong.BindTo(ctx, (*context.Context)(nil)),
		kong.Vars{"version": "proofpin " + version()}, kong.ConfigureHelp(kong.HelpOptions{Compact: true}))
	kongcompletion.Register(parser)
	command, err := parser.Parse(os.Args[1:])
	if err != nil {
		fmt.Fprintf(os.Stderr, "proofpin: %s\nRun proofpin --help for the commands.\n", err)
		return exitUsage
	}
	if cli.Database == "" {
		cli.Database = defaultDatabase()
	}
	switch err := command.Run(cli.Database); {
	case err == nil:
		return 0
	case ctx.Err() != nil:
		return exitInterrupted
	case errors.Is(err, errTimedOut):
		fmt.Fprintln(os.Stderr, "proofpin:", err)
		return exitTimedOut
	default:
		fmt.Fprintln(os.Stderr, "proofpin:", views.InEnglish(err))
		return exitFailed
	}
}

type versionCommand struct{}

func (versionCommand) Run() error {
	_, err := fmt.Println("proofpin", version())
	return err
}

// releaseVersion is set by `task release`. Other builds take their version from Go.
var releaseVersion string

func version() string {
	if releaseVersion != "" {
		return releaseVersion
	}
	if build, ok := debug.ReadBuildInfo(); ok {
		return build.Main.Version
	}
	return "(unknown)"
}
