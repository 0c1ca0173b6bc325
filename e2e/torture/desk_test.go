package torture

import (
	"bytes"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"path"
	"strings"
	"testing"

	"github.com/proofpin/proofpin/e2e/rig"
)

const (
	point     = `{"kind":"point","spots":[{"x":0.5,"y":0.5}]}`
	arrow     = `{"kind":"arrow","spots":[{"x":0.1,"y":0.1},{"x":0.9,"y":0.9}]}`
	recording = `[{"type":4,"timestamp":1,"data":{"width":9,"height":9}},{"type":2,"timestamp":2,"data":{"node":{"type":0,"id":1,"childNodes":[]}}}]`
	webm      = "\x1a\x45\xdf\xa3"
)

var picture = rig.PNG(120, 40)

type files = map[string][]byte

// form makes fields of name, value pairs, with a new key.
func form(pairs ...string) url.Values {
	fields := url.Values{"key": {rand.Text()}}
	for i := 0; i < len(pairs); i += 2 {
		fields.Set(pairs[i], pairs[i+1])
	}
	return fields
}

// anchorWith returns the typical anchor after a change.
func anchorWith(change func(anchor, page, element rig.Args)) string {
	var anchor rig.Args
	_ = json.Unmarshal([]byte(rig.Anchor), &anchor)
	change(anchor, anchor["page"].(rig.Args), anchor["elements"].([]any)[0].(rig.Args))
	return string(rig.Must(json.Marshal(anchor)))
}

func slider(label string) rig.Args {
	return rig.Args{"id": "gap", "label": label, "type": "number", "value": "0", "min": 0, "max": 1e9, "step": 1}
}

func slide(client string, sequence, value int) url.Values {
	return form("edits", fmt.Sprintf(`[{"client":%q,"sequence":%d,"control":"gap","value":"%d"}]`, client, sequence, value))
}

// desk is one task. Each of its methods that is named after a noun makes a new one, and returns its ID.
type desk struct {
	t *testing.T
	*rig.Proofpin
	owner     *rig.Client
	db        database
	id, token string
	// words are in all that the desk makes.
	words string
	// made counts the nouns, and hosts those whose agents may write at any time.
	made, hosts int
	// dialled holds the ports of the connections that dial has opened.
	dialled []int
}

func newDesk(t *testing.T, proofpin *rig.Proofpin, words string) *desk {
	owner := proofpin.Client()
	return &desk{
		t: t, Proofpin: proofpin, owner: owner, db: openDatabase(t, proofpin.Database), words: words,
		id: path.Base(owner.Task), token: owner.Find(`Bearer ([\w.-]+)`),
	}
}

// another opens a second task on the same server.
func (d *desk) another(words string) *desk {
	other := *d.Proofpin
	other.Folder = rig.Sample(d.t)
	other.Link = strings.TrimSpace(other.Run("index.html", "--no-open"))
	return newDesk(d.t, &other, words)
}

// post sends a form that must be accepted.
func (d *desk) post(path string, fields url.Values, files files) {
	d.t.Helper()
	answer := d.owner.Submit(path, fields, files)
	if answer.Status >= http.StatusMultipleChoices {
		d.t.Fatalf("%s answered %d: %s", path, answer.Status, answer.Body)
	}
}

// call calls a tool that must succeed.
func (d *desk) call(tool string, arguments rig.Args) string {
	d.t.Helper()
	text, ok := toolText(d.owner.Fetch(toolCall(d.Origin, d.token, tool, arguments)))
	if !ok {
		d.t.Fatalf("%s failed: %s", tool, text)
	}
	return text
}

// latest returns a column of the task's newest row in a table.
func (d *desk) latest(table, column string) string {
	d.made++
	return d.db.value("SELECT "+column+" FROM "+table+" WHERE task_id = ? ORDER BY rowid DESC", d.id)
}

func (d *desk) inbox() string {
	d.made++
	return d.db.value("SELECT id FROM sessions WHERE task_id = ? AND kind = 'inbox'", d.id)
}

func (d *desk) anchor() string {
	source := d.db.value("SELECT id FROM sources WHERE task_id = ? ORDER BY rowid", d.id)
	return anchorWith(func(_, page, _ rig.Args) { page["source"] = source })
}

func (d *desk) note() string {
	d.post("/notes", form("comment", d.words, "anchor", d.anchor()), files{"picture": picture})
	return d.latest("notes", "id")
}

func (d *desk) message() string {
	d.post("/messages", form("text", d.words, "note", d.note()+":1", "session", d.inbox()), files{"file": []byte(d.words)})
	return d.latest("messages", "id")
}

// sentNote is one that the agent has read, and that has left its queue.
func (d *desk) sentNote() string {
	message := d.message()
	d.call("wait_for_feedback", rig.Args{"message": message})
	d.call("reply", rig.Args{"note": d.latest("notes", "number"), "text": d.words, "status": "done"})
	return d.latest("notes", "id")
}

// proofVersion is that of the newest note's proof.
func (d *desk) proofVersion() string {
	return d.owner.Find(`(?s)/notes/` + d.latest("notes", "id") + `/accept".*?name="seen" value="([^"]*)"`)
}

func (d *desk) file() string {
	return d.db.value("SELECT id FROM attachments WHERE message_id = ?", d.message())
}

func (d *desk) frame() string {
	d.post("/files", nil, files{"file": picture})
	return d.latest("frames", "id")
}

func (d *desk) image() string {
	d.note()
	return d.latest("images", "id")
}

func (d *desk) pin() string {
	d.post("/frames/"+d.frame()+"/pins", form("comment", d.words, "shape", point), nil)
	return d.latest("notes", "id")
}

// mark is on the newest frame.
func (d *desk) mark() string {
	d.post("/frames/"+d.latest("frames", "id")+"/marks/"+rand.Text(), form("colour", "red", "shape", arrow), nil)
	return d.latest("marks", "id")
}

func (d *desk) step() string {
	scene := rig.Args{"width": 120, "height": 40, "elements": []rig.Args{{"type": d.words, "id": d.words, "text": d.words, "bounds": []int{1, 1, 50, 20}}}}
	d.call("add_step", rig.Args{"title": d.words, "action": rig.Args{"type": "type", "text": d.words}, "before": dataURL(picture), "scene": scene})
	return d.latest("steps", "number")
}

func (d *desk) source() string {
	d.post("/sources", form("target", fmt.Sprint(rig.FreePort())), nil)
	return d.latest("sources", "id")
}

func (d *desk) clip() string {
	clip := rand.Text()
	anchor := anchorWith(func(anchor, _, _ rig.Args) { anchor["moment"] = rig.Args{"source": "rewind", "clip": clip} })
	d.post("/notes", form("comment", d.words, "anchor", anchor), nil)
	d.owner.Fetch(rig.Must(http.NewRequest(http.MethodPost, d.owner.Task+"/clips/"+clip, strings.NewReader(recording))))
	d.made++
	return clip
}

// pointing returns the token of a new request. It closes the earlier ones, of which a task has only a few.
func (d *desk) pointing() string {
	for _, open := range d.db.column("SELECT id FROM requests WHERE task_id = ? AND NOT closed", d.id) {
		d.post("/requests/"+open+"/skip", nil, nil)
	}
	return path.Base(d.call("ask_to_point", rig.Args{"question": d.words + rand.Text(), "timeout_seconds": 0}))
}

func (d *desk) request() string {
	d.pointing()
	return d.latest("requests", "id")
}

// joining returns the token of a new invitation.
func (d *desk) joining() string {
	request := d.owner.FormRequest("/invitations", form("role", "viewer"), nil)
	request.Header.Set("Accept", "text/plain")
	return path.Base(d.owner.Fetch(request).Body)
}

func (d *desk) invitation() string {
	d.joining()
	return d.latest("invitations", "id")
}

func (d *desk) person() string {
	d.Invite("viewer", "Guest")
	d.made++
	return d.db.value("SELECT id FROM people ORDER BY rowid DESC")
}

// decision has been edited once.
func (d *desk) decision() string {
	d.call("propose_decision", rig.Args{"title": d.words, "html": "<p>Card", "controls": []rig.Args{slider(d.words)}})
	id := d.latest("decisions", "id")
	d.post("/decisions/"+id, slide("first", 1, 1), nil)
	return id
}

func (d *desk) draftRevision() string {
	return d.db.value("SELECT revision FROM decision_drafts WHERE decision_id = ?", d.latest("decisions", "id"))
}

// session has an agent that is ready.
func (d *desk) session() string {
	d.hosts++
	d.post("/sessions", form("agent", rig.ScriptedAgent()), nil)
	return d.db.await("SELECT id FROM sessions WHERE id = ? AND agent LIKE '%Plan%'", d.latest("sessions", "id"))
}

// turn is a message whose agent waits for a permission.
func (d *desk) turn() string {
	d.post("/messages", form("text", "edit "+d.words, "session", d.session()), nil)
	d.permission()
	return d.latest("messages", "id")
}

// permission is the position of the one that the newest message waits for.
func (d *desk) permission() string {
	return d.db.await("SELECT position FROM activities WHERE message_id = ? AND kind = 'permission'", d.latest("messages", "id"))
}

func (d *desk) stoppedTurn() string {
	turn := d.turn()
	d.post("/messages/"+turn+"/stop", nil, nil)
	return d.db.await("SELECT id FROM messages WHERE id = ? AND state = 'stopped'", turn)
}

// named gives a name to the file in a form's field "file".
func named(body []byte, name string) []byte {
	name = strings.NewReplacer(`\`, `\\`, `"`, `\"`).Replace(name)
	return bytes.Replace(body, []byte(`filename="file"`), []byte(`filename="`+name+`"`), 1)
}

// fileRequest prepares a form with one named file.
func (d *desk) fileRequest(path string, fields url.Values, name string, content []byte) *http.Request {
	unnamed := d.owner.FormRequest(path, fields, files{"file": content})
	request := rig.Must(http.NewRequest(http.MethodPost, unnamed.URL.String(), bytes.NewReader(named(rig.Must(io.ReadAll(unnamed.Body)), name))))
	request.Header = unnamed.Header
	return request
}
