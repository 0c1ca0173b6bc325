package torture

import (
	"net"
	"net/http"
	"net/http/httputil"
	"os"
	"slices"
	"testing"

	"github.com/proofpin/proofpin/e2e/rig"
)

const halfStored = "SELECT DISTINCT id FROM media JOIN media_pieces ON id = media_id WHERE source_id IS NULL AND note_id IS NULL"

// begin sends all of a request but its end.
func (d *desk) begin(request *http.Request) net.Conn {
	connection := d.dial(request)
	whole := rig.Must(httputil.DumpRequestOut(request, true))
	rig.Must(connection.Write(whole[:len(whole)-100]))
	return connection
}

func (d *desk) beginVideo() net.Conn {
	connection := d.begin(d.fileRequest("/media", nil, "visit.webm", append([]byte(webm), make([]byte, 9<<20)...)))
	d.db.await(halfStored)
	return connection
}

func TestAbandonedUploadsAreSwept(t *testing.T) {
	temporary := t.TempDir()
	proofpin := rig.New(t, rig.Sample(t))
	rig.Binary()
	t.Setenv("TMPDIR", temporary)
	proofpin.Start("index.html")
	expectCleanLog(t, proofpin.Server)
	d := newDesk(t, proofpin, "Words")

	rig.Check(t, d.beginVideo().Close())
	rig.Eventually(t, "the dropped video has gone", func() bool { return d.db.value(halfStored) == "" })

	d.beginVideo()
	d.begin(d.owner.FormRequest("/messages", form(), files{"file": make([]byte, 50<<20)}))
	d.Server.Kill()
	d.Start()
	expectCleanLog(t, d.Server)
	d.db.expectWhole()
	if left := rig.Must(os.ReadDir(temporary)); len(left) > 0 {
		t.Errorf("temporary files are left: %v", left)
	}
	if size := rig.Must(os.Stat(d.Database)).Size(); size > 2<<20 {
		t.Errorf("the file still has %d bytes", size)
	}
}

func TestSilentClientsAreLetGo(t *testing.T) {
	t.Parallel()
	d := newDesk(t, serve(t), "Words")
	d.post("/files", nil, files{"file": slices.Concat(picture, make([]byte, 15<<20))})
	stranger := d.owner.FormRequest("/notes", form("comment", string(make([]byte, 999))), nil)
	stranger.URL.Path = "/nowhere"
	d.beginVideo()
	d.begin(d.owner.FormRequest("/notes", form(), files{"picture": picture}))
	d.begin(toolCall(d.Origin, d.token, "add_step", rig.Args{"title": "Tapped", "before": dataURL(picture)}))
	d.begin(stranger)
	d.stall(d.owner.Task + "/images/" + d.latest("images", "id"))
	d.note()
	// A call that waits is not silent, however long it takes.
	patient := sized(0, 20)
	rig.Contains(t, d.call("wait_for_feedback", rig.Args{"timeout_seconds": patient}), "wait_for_feedback")
	d.expectNothingLeft()
	d.db.expectWhole()
}

func TestANoteFromADeletedSessionSaysWhyItStays(t *testing.T) {
	t.Parallel()
	d := newDesk(t, serve(t), "Words")
	d.turn()
	session, note := d.latest("sessions", "id"), d.note()
	d.post("/messages", form("session", session, "note", note+":1"), nil)
	d.post("/notes/"+note+"/answers", form("comment", "And this"), nil)
	d.post("/sessions/delete", form("session", session), nil)
	rig.Contains(t, d.owner.Submit("/notes/"+note+"/delete", form("version", "1"), nil).Body, "Delete the answer first")
	d.post("/notes/"+d.latest("notes", "id")+"/delete", form("version", "1"), nil)
	d.post("/notes/"+note+"/delete", form("version", "1"), nil)
	d.db.expectWhole()
}
