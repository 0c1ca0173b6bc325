package e2e

import (
	"fmt"
	"net"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/proofpin/proofpin/e2e/rig"
)

func TestTasksAndNotesWorkWithAndWithoutJavaScript(t *testing.T) {
	t.Parallel()
	for _, scripts := range []bool{true, false} {
		proofpin := rig.Serve(t, rig.Sample(t))
		page := proofpin.Open(rig.Device{JavaScriptEnabled: &scripts})
		page.Sees("No tasks yet")
		rig.Check(t, page.Field("Title").Fill("Plans <b>page</b>"))
		rig.Check(t, page.Field("What to review (optional)").Fill("missing.html"))
		page.Press("Create task")
		page.Sees("There is no file or folder at")
		page.Holds(page.Field("Title"), "Plans <b>page</b>")
		rig.Check(t, page.Field("What to review (optional)").Fill(""))
		page.Press("Create task")
		rig.Check(t, page.Field("Port, URL or path").Fill("checkout.html"))
		page.Press("Add source")
		rig.Check(t, rig.Expect.Locator(page.App("h1")).ToHaveText("Checkout"))

		client := proofpin.Client()
		client.Task, _, _ = strings.Cut(page.URL(), "?")
		first := client.Note("First")
		client.Note("Second")
		page.Refresh()
		page.Press("Delete note 2")
		page.Count(page.Pending(), 1)
		page.Press("Edit note 1")
		rig.Check(t, page.Field("Comment").Fill("Mine"))
		client.Accept("/notes/"+first, url.Values{"version": {"1"}, "comment": {"Theirs"}}, nil)
		page.Press("Save")
		page.Sees("Note 1 was changed elsewhere")
		page.Sees("Theirs")
		page.Holds(page.Field("Comment"), "Mine")
		page.Press("Save")
		rig.Check(t, rig.Expect.Locator(page.Pending().Locator(".comment")).ToHaveText("Mine"))
		page.Send("Two\nlines")
		rig.Contains(t, proofpin.Run("wait"), "> Two\n> lines\n", "> Mine")
		page.Press("Answer note 1")
		rig.Check(t, page.Field("Comment").Fill("One more thing"))
		page.Press("Save")
		page.Count(page.Pending(), 1)

		rig.Check(t, page.Role("link", "All tasks").Click())
		page.Sees("1 pending")
		page.Press("Rename Plans <b>page</b>")
		rig.Check(t, page.Field("New title").Fill("Pricing"))
		page.Press("Rename")
		page.Press("Delete Pricing")
		page.Press("Delete task")
		page.Sees("No tasks yet")
	}
}

func TestASecondCommandJoinsTheServer(t *testing.T) {
	t.Parallel()
	proofpin := rig.Serve(t, rig.Sample(t), "index.html")
	if link := proofpin.Run("checkout.html", "--no-open"); strings.TrimSpace(link) != proofpin.Link {
		t.Fatalf("the same folder gave another link: %s", link)
	}
	rig.Check(t, rig.Expect.Locator(proofpin.Open(rig.Device{}).App("h1")).ToHaveText("Checkout"))

	proofpin.Folder = rig.Sample(t)
	if link := proofpin.Run(".", "--no-open"); !strings.HasPrefix(link, proofpin.Origin) || strings.TrimSpace(link) == proofpin.Link {
		t.Fatalf("another folder gave %s", link)
	}
	rig.Check(t, proofpin.Server.Command.Process.Signal(syscall.SIGTERM))
	if code := proofpin.Server.Wait(); code != 0 {
		t.Fatalf("a clean stop with an open stream ended with %d", code)
	}
	rig.Contains(t, proofpin.Try("reply", "1", "Hello").Stderr, "Proofpin is not running")
}

func TestTheBrowserIsOpenedOnTheLink(t *testing.T) {
	t.Parallel()
	proofpin := rig.Serve(t, rig.Sample(t), "index.html")
	programs := t.TempDir()
	for _, opener := range []string{"xdg-open", "open"} {
		rig.Check(t, os.WriteFile(filepath.Join(programs, opener), []byte("#!/bin/sh\necho \"opened $1\"\n"), 0o755))
	}
	command := proofpin.Command("index.html")
	command.Env = append(command.Env, "PATH="+programs)
	process := rig.Start(t, command)
	process.Wait()
	rig.Contains(t, process.Stderr.String(), "opened "+proofpin.Link)
}

func TestBadStartsSayWhy(t *testing.T) {
	t.Parallel()
	busy := rig.Must(net.Listen("tcp", "127.0.0.1:0"))
	defer busy.Close()
	proofpin := rig.New(t, rig.Sample(t))
	for message, args := range map[string][]string{
		"is already in use":          {"index.html", "--listen", busy.Addr().String()},
		"no file or folder at":       {"missing.html"},
		"style.css is not":           {"style.css"},
		"is not a Proofpin database": {"index.html", "--db", "style.css"},
		"is not an address":          {"--listen", "nowhere"},
	} {
		result := proofpin.Try(append([]string{"--no-open", "--listen", "127.0.0.1:0"}, args...)...)
		if result.Code != 1 || result.Stdout != "" || !strings.Contains(result.Stderr, message) {
			t.Errorf("%v: %+v", args, result)
		}
	}
}

func TestADevServerThatIsDownRecoversByItself(t *testing.T) {
	t.Parallel()
	folder, port := rig.CopyApp(t, "shop"), rig.FreePort()
	page := rig.Serve(t, folder, fmt.Sprint(port)).Open(rig.Device{})
	rig.Check(t, rig.Expect.Locator(page.App("main")).ToContainText(fmt.Sprint("Nothing is answering at http://localhost:", port)))
	rig.Vite(t, folder, port)
	rig.Check(t, rig.Expect.Locator(page.App("h1")).ToHaveText("Kitchen goods"))
}
