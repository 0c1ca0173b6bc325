package e2e

import (
	"database/sql"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	_ "modernc.org/sqlite"

	"github.com/proofpin/proofpin/e2e/rig"
)

func newLink(page rig.Review, button string) string {
	page.Press(button)
	return rig.Must(page.Locator("#new-link code").TextContent())
}

func TestGuestsJoinByLinkAndCanBeRemoved(t *testing.T) {
	t.Parallel()
	proofpin, owner := reviewSample(t)
	rig.Check(t, owner.Role("link", "Share").Click())
	owner.Sees("proofpin --listen 0.0.0.0:7420")
	link := newLink(owner, "Invite an editor")

	editor := rig.Visit(t, rig.NewPage(t, rig.Device{}), link)
	rig.Check(t, editor.Field("Your name").Fill("Guest <b>one</b>"))
	editor.Press("Join")
	editor.Note("h1", "From a guest")
	rig.Lacks(t, rig.Must(editor.Content()), "Bearer", "Add source", `data-tab="people"`)

	viewer := proofpin.Invite("viewer", "Guest two").Open(rig.Device{})
	rig.Check(t, rig.Expect.Locator(viewer.Pending()).ToContainText("Guest <b>one</b>"))
	rig.Check(t, viewer.App("h1").WaitFor())
	viewer.Count(viewer.Button("Element").Or(viewer.Button("Send")).Or(viewer.Button("Delete note 1")), 0)

	// The page of a folder holds a socket open, to hear of changes.
	rig.Must(editor.Frame().Evaluate(`new Promise((open) => {
		const socket = new WebSocket("/__proofpin/changes?since=" + Date.now() * 1000);
		socket.onopen = () => open();
		window.closing = new Promise((closed) => { socket.onclose = () => closed() });
	})`))
	owner.Press("Remove Guest <b>one</b>")
	rig.Must(editor.Frame().Evaluate("closing"))
	editor.Sees("This task does not exist")
	proofpin.Client().Note("After the removal")
	viewer.Sees("After the removal")
	rig.Lacks(t, rig.Must(editor.Content()), "After the removal")
	if status := rig.Must(editor.Goto(rig.Must(owner.Locator("#preview").GetAttribute("data-origin")))).Status(); status != http.StatusUnauthorized {
		t.Fatalf("the preview answers a removed guest with %d", status)
	}
	rig.Visit(t, editor.Page, link).Sees("This link has expired or was cancelled")
}

func TestTokensAreHashedUnloggedAndExpire(t *testing.T) {
	t.Parallel()
	proofpin := rig.Serve(t, rig.Sample(t), "index.html")
	invitation := strings.TrimSpace(proofpin.Run("invite", "--role", "viewer"))
	stored := proofpin.Server.Stderr.String()
	links := []string{invitation, proofpin.Invite("editor", "Guest").Link, proofpin.Link}
	for _, suffix := range []string{"", "-wal", ".key", ".server"} {
		stored += string(rig.Must(os.ReadFile(proofpin.Database + suffix)))
		if mode := rig.Must(os.Stat(proofpin.Database + suffix)).Mode().Perm(); mode != 0o600 {
			t.Errorf("%s has mode %v", suffix, mode)
		}
	}
	for _, link := range links {
		secret, _, _ := strings.Cut(link[strings.LastIndex(link, ".")+1:], "&")
		rig.Lacks(t, stored, secret)
	}

	database := rig.Must(sql.Open("sqlite", proofpin.Database))
	defer database.Close()
	rig.Must(database.Exec("UPDATE invitations SET expires_at = expires_at - 7 * 86400000"))
	stranger := proofpin.Client()
	stranger.Jar, stranger.Task = nil, invitation
	rig.Contains(t, stranger.Submit("", url.Values{"name": {"Late"}}, nil).Body, "This link has expired")
}

func TestTheWholeFlowOnAPhoneOverPlainHTTP(t *testing.T) {
	t.Parallel()
	// The browser reaches loopback by this machine's network name, so it treats the page as it would on a phone.
	proofpin := rig.Serve(t, rig.Sample(t), "index.html")
	owner := proofpin.Client()
	request := owner.FormRequest("/invitations", url.Values{"role": {"owner"}}, nil)
	made := owner.Fetch(request).Body
	rig.Contains(t, made, "data:image/png;base64,", "QR code of the link")
	_, path, _ := strings.Cut(made[strings.LastIndex(made, `data-copy="`):], "localhost")
	path, _, _ = strings.Cut(path, `"`)
	link := "http://" + strings.TrimSuffix(strings.ToLower(rig.Must(os.Hostname())), ".local") + ".local" + path

	phone := rig.Visit(t, rig.NewPage(t, rig.Phone()), link)
	phone.Press("Join")
	phone.Note("h1", "From my phone")
	if rig.Must(phone.Evaluate("isSecureContext")) != false {
		t.Fatal("the test needs a page that is not a secure context")
	}
	phone.Press("Notes")
	phone.Send("")
	rig.Contains(t, proofpin.Run("wait"), "> From my phone", ".png")
	proofpin.Run("reply", "1", "Which size?")
	phone.Sees("Which size?")
	rig.Visit(t, rig.NewPage(t, rig.Phone()), link).Sees("This link has expired or was cancelled")
}

func TestABackupUnderWritesOpensWhole(t *testing.T) {
	t.Parallel()
	proofpin := rig.Serve(t, rig.Sample(t), "index.html")
	person, writer := proofpin.Client(), proofpin.Client()
	person.Send("Before the backup", person.Note("With a picture"))
	var stop atomic.Bool
	var writing sync.WaitGroup
	writing.Go(func() {
		for count := 0; count < 150 && !stop.Load(); count++ {
			writer.Submit("/notes", rig.NoteFields("Meanwhile"), map[string][]byte{"picture": rig.PNG(300, 200)})
		}
	})
	restored := rig.New(t, proofpin.Folder)
	proofpin.Run("backup", restored.Database)
	stop.Store(true)
	writing.Wait()
	rig.Contains(t, proofpin.Try("backup", restored.Database).Stderr, "already exists")
	if mode := rig.Must(os.Stat(restored.Database)).Mode().Perm(); mode != 0o600 {
		t.Errorf("the copy has mode %v", mode)
	}
	restored.Start()
	rig.Contains(t, restored.Run("wait"), "Before the backup", "With a picture", ".png")
}

func TestDeletingATaskGivesItsSpaceBack(t *testing.T) {
	t.Parallel()
	proofpin := rig.Serve(t, rig.Sample(t), "index.html")
	person := proofpin.Client()
	// Decoders ignore what follows a picture.
	person.Accept("/notes", rig.NoteFields("Heavy"), map[string][]byte{"picture": append(rig.PNG(9, 9), make([]byte, 15<<20)...)})
	person.Accept("/delete", nil, nil)
	var size int64
	for _, file := range rig.Must(filepath.Glob(proofpin.Database + "*")) {
		size += rig.Must(os.Stat(file)).Size()
	}
	if size > 1<<20 {
		t.Fatalf("%d bytes are left", size)
	}
}
