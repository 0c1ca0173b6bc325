package torture

import (
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/sys/unix"

	"github.com/proofpin/proofpin/e2e/rig"
)

// onSmallDisk starts a server whose database and temporary files are on a small file system of its own.
// Where a user may not mount one, a limit on the size of the server's files stands in.
func onSmallDisk(t *testing.T) (proofpin *rig.Proofpin, fill, free func()) {
	proofpin = rig.New(t, rig.Sample(t))
	disk := filepath.Dir(proofpin.Database)
	mounting := []string{"--map-root-user", "--mount", "sh", "-c", `mount -t tmpfs -o size=24m disk "$0" && TMPDIR="$0" exec "$@"`, disk}
	if exec.Command("unshare", append(mounting, "true")...).Run() != nil {
		proofpin.Start("index.html")
		limit := func(size uint64) func() {
			return func() {
				rig.Check(t, unix.Prlimit(proofpin.Server.Command.Process.Pid, unix.RLIMIT_FSIZE, &unix.Rlimit{Cur: size, Max: unix.RLIM_INFINITY}, nil))
			}
		}
		return proofpin, limit(1), limit(unix.RLIM_INFINITY)
	}
	plain := proofpin.Command("--no-open", "--listen", "127.0.0.1:0", "index.html")
	command := exec.Command("unshare", append(mounting, plain.Args...)...)
	command.Dir, command.Env = plain.Dir, plain.Env
	proofpin.Server = rig.Start(t, command)
	proofpin.Link = proofpin.Server.Stdout.NextLine(t)
	proofpin.Origin, _, _ = strings.Cut(proofpin.Link, "/_proofpin")
	ballast := inProc(proofpin.Server, "root"+disk+"/ballast")
	fill = func() {
		if os.WriteFile(ballast, make([]byte, 24<<20), 0o600) == nil {
			t.Fatal("the disk did not fill")
		}
	}
	return proofpin, fill, func() { rig.Check(t, os.Remove(ballast)) }
}

func TestAFullDiskKeepsTheDraftAndWorkGoesOn(t *testing.T) {
	t.Parallel()
	const explanation = "so nothing was saved"
	proofpin, fill, free := onSmallDisk(t)
	expectCleanLog(t, proofpin.Server)
	d := newDesk(t, proofpin, "Words")
	page := proofpin.Open(rig.Device{})
	page.Note("h1", "Saved in time")

	fill()
	page.Pick("h1")
	draft := page.Role("form", "New note")
	rig.Check(t, draft.GetByRole("textbox").Fill("Written on a full disk"))
	page.Press("Save")
	rig.Check(t, rig.Expect.Locator(draft).ToContainText(explanation))
	page.Refresh()
	page.Holds(draft.GetByRole("textbox"), "Written on a full disk")

	withoutScripts := d.owner.FormRequest("/messages", form("text", "Typed without scripts"), nil)
	withoutScripts.Header.Del("HX-Request")
	rig.Contains(t, d.owner.Fetch(withoutScripts).Body, explanation, "Typed without scripts", "Saved in time")
	for name, request := range map[string]*http.Request{
		"a video":       d.fileRequest("/media", nil, "visit.webm", []byte(webm+"frames")),
		"an attachment": d.owner.FormRequest("/messages", form(), files{"file": make([]byte, 17<<20), "unused": make([]byte, 17<<20)}),
		"a step":        toolCall(d.Origin, d.token, "add_step", rig.Args{"title": "Tapped"}),
	} {
		if answer := d.owner.Fetch(request); !strings.Contains(answer.Body, explanation) {
			t.Errorf("%s: %d %s", name, answer.Status, answer.Body)
		}
	}

	free()
	page.Save("Written on a full disk")
	page.Send("There is room again")
	rig.Contains(t, d.call("wait_for_feedback", rig.Args{}), "Saved in time", "Written on a full disk", "There is room again", "## Note 2")
}

func TestAVideoThatFillsTheDiskGivesTheRoomBack(t *testing.T) {
	t.Parallel()
	proofpin, _, _ := onSmallDisk(t)
	expectCleanLog(t, proofpin.Server)
	d := newDesk(t, proofpin, "Words")
	// The file fits where there is only a limit on size.
	if answer := d.answerTo(d.fileRequest("/media", nil, "visit.webm", append([]byte(webm), make([]byte, 40<<20)...))); answer != "" {
		rig.Contains(t, answer, "The disk is full")
	}
	d.post("/messages", form("text", "Still working"), files{"file": make([]byte, 6<<20)})
}
