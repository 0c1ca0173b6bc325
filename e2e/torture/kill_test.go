package torture

import (
	"context"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/proofpin/proofpin/e2e/rig"
)

// promise is a query that must give 1, since the server has acknowledged a write.
type promise struct {
	query string
	args  []any
}

// crew writes without a pause. As a browser does, it repeats a request until it has an answer.
type crew struct {
	*desk
	// host is nil while the server is down.
	host     atomic.Pointer[string]
	cut      atomic.Int64
	mutex    sync.Mutex
	promises []promise
}

func (c *crew) promise(query string, args ...any) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.promises = append(c.promises, promise{query, args})
}

func (c *crew) promised() int {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	return len(c.promises)
}

// expectKept checks the promises from one on, and returns how many there are.
func (c *crew) expectKept(db database, from int) int {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	for _, made := range c.promises[from:] {
		if got := db.value(made.query, made.args...); got != "1" {
			c.t.Errorf("%s with %.60q gives %q", made.query, made.args, got)
		}
	}
	return len(c.promises)
}

func (c *crew) insist(request *http.Request, statuses ...int) rig.Answer {
	for c.t.Context().Err() == nil {
		host := c.host.Load()
		if host == nil {
			time.Sleep(time.Millisecond)
			continue
		}
		again := request.Clone(c.t.Context())
		if again.URL.Host = *host; request.GetBody != nil {
			again.Body, _ = request.GetBody()
		}
		if response, err := c.owner.Do(again); err == nil {
			body, err := io.ReadAll(response.Body)
			_ = response.Body.Close()
			if err == nil && !slices.Contains(statuses, response.StatusCode) {
				c.t.Errorf("%s answered %d: %.300s", request.URL.Path, response.StatusCode, body)
			}
			if err == nil {
				return rig.Answer{Status: response.StatusCode, Header: response.Header, Body: string(body)}
			}
		}
		c.cut.Add(1)
	}
	return rig.Answer{}
}

func (c *crew) submit(path string, fields url.Values, files files, others ...int) {
	c.insist(c.owner.FormRequest(path, fields, files), append(others, http.StatusOK, http.StatusNoContent)...)
}

// unique returns a picture that no other is like. Decoders stop before what follows its end.
func unique(mark string) []byte { return slices.Concat(picture, []byte(mark)) }

func (c *crew) writeNotes(turn int) {
	var refs []string
	for i := range 3 {
		fields := form("comment", "First words", "anchor", rig.Anchor)
		id := fields.Get("key")
		c.submit("/notes", fields, files{"picture": unique(id)})
		if i == turn%4 {
			c.submit("/notes/"+id+"/delete", form("version", "1"), nil, http.StatusNotFound)
			c.promise("SELECT count(*) = 0 FROM notes WHERE id = ?", id)
			continue
		}
		c.promise("SELECT bytes = ? FROM notes JOIN frames ON frames.id = frame_id JOIN images ON images.id = image_id WHERE notes.id = ?", unique(id), id)
		c.submit("/notes/"+id, form("version", "1", "comment", "Edited "+id), nil)
		c.promise("SELECT version = 2 AND comment = 'Edited ' || id FROM notes WHERE id = ?", id)
		refs = append(refs, id+":2")
	}
	// Two people send the same notes at once.
	var senders sync.WaitGroup
	var winners atomic.Int64
	for range 2 {
		senders.Go(func() {
			fields := form()
			key := fields.Get("key")
			if fields["note"] = refs; !c.send(fields, files{"file": []byte(key)}) {
				return
			}
			winners.Add(1)
			c.promise("SELECT count(*) = ? FROM notes JOIN messages ON messages.id = message_id WHERE messages.task_id = ? AND idempotency_key = ?", len(refs), c.id, key)
			c.promise("SELECT bytes = ? FROM attachments JOIN messages ON messages.id = message_id WHERE task_id = ? AND idempotency_key = ?", []byte(key), c.id, key)
		})
	}
	if senders.Wait(); winners.Load() != 1 {
		c.t.Errorf("%d Sends got the same notes", winners.Load())
	}
}

// send reports whether a Send was accepted. While the queue is full, it takes the agent's part.
func (c *crew) send(fields url.Values, files files) bool {
	for range 1000 {
		answer := c.insist(c.owner.FormRequest("/messages", fields, files), http.StatusNoContent, http.StatusConflict, http.StatusRequestEntityTooLarge)
		if !strings.Contains(answer.Body, "messages waiting") {
			return answer.Status == http.StatusNoContent
		}
		c.readInbox(0)
	}
	c.t.Error("the queue stays full")
	return false
}

var (
	messageID     = regexp.MustCompile(`^# Message (\d+)`)
	pendingFrames = regexp.MustCompile(`name="frame" value="([^"]+)"`)
)

func (c *crew) readInbox(int) {
	text, _ := toolText(c.insist(toolCall(c.Origin, c.token, "wait_for_feedback", rig.Args{"timeout_seconds": 0.05}), http.StatusOK))
	if match := messageID.FindStringSubmatch(text); match != nil {
		c.insist(toolCall(c.Origin, c.token, "wait_for_feedback", rig.Args{"after": match[1], "timeout_seconds": 0}), http.StatusOK)
		c.promise("SELECT state = 'acknowledged' FROM messages WHERE id = ?", match[1])
	}
}

func (c *crew) uploadPictures(turn int) {
	mark := fmt.Sprint("upload ", turn)
	redirect := c.insist(c.owner.FormRequest("/files", nil, files{"file": unique(mark)}), http.StatusNoContent).Header.Get("HX-Redirect")
	_, frame, _ := strings.Cut(redirect, "frame=")
	c.promise("SELECT bytes = ? FROM frames JOIN images ON images.id = image_id WHERE frames.id = ?", unique(mark), frame)
	if turn%5 != 0 {
		return
	}
	fields := form()
	for _, match := range pendingFrames.FindAllStringSubmatch(c.insist(rig.Must(http.NewRequest(http.MethodGet, c.owner.Task, nil)), http.StatusOK).Body, -1) {
		fields.Add("frame", match[1])
	}
	if !c.send(fields, nil) {
		c.t.Error("the pictures were not sent")
	}
}

// uploadVideo sends the same file each time. It is stored in several transactions before it is known to be a repeat.
func (c *crew) uploadVideo(int) {
	const size = 5 << 20
	c.insist(c.fileRequest("/media", nil, "visit.webm", append([]byte(webm), make([]byte, size-len(webm))...)), http.StatusNoContent)
	c.promise("SELECT sum(length(bytes)) = ? FROM media_pieces JOIN media ON media.id = media_id WHERE source_id IS NOT NULL", size)
	time.Sleep(200 * time.Millisecond)
}

func TestAcknowledgedWritesSurviveKills(t *testing.T) {
	t.Parallel()
	c := &crew{desk: newDesk(t, serve(t), "Words")}
	decision := c.decision()
	// An open connection would spare the server its recovery.
	rig.Check(t, c.db.Close())
	tune := func(turn int) {
		c.submit("/decisions/"+decision, slide("tuner", turn, turn+1), nil)
		c.promise("SELECT CAST(accepted ->> 'gap' AS INTEGER) > ? FROM decision_drafts WHERE decision_id = ?", turn, decision)
		time.Sleep(2 * time.Millisecond)
	}
	working, stop := context.WithCancel(t.Context())
	var workers sync.WaitGroup
	t.Cleanup(workers.Wait)
	defer stop()
	for _, work := range []func(turn int){c.writeNotes, c.writeNotes, c.readInbox, c.uploadPictures, c.uploadVideo, tune} {
		workers.Go(func() {
			for turn := 1; working.Err() == nil; turn++ {
				work(turn)
			}
		})
	}
	open := func() { c.host.Store(new(rig.Must(url.Parse(c.Origin)).Host)) }
	random, checked, rounds := rand.New(rand.NewPCG(1, 2)), 0, sized(12, 200)
	for round := 1; round <= rounds && !t.Failed(); round++ {
		open()
		// Counting writes, and not time alone, gives a busy machine as much to lose.
		goal := checked + random.IntN(40)
		rig.Eventually(t, "more has been written", func() bool { return c.promised() >= goal || t.Failed() })
		time.Sleep(time.Duration(random.Int64N(int64(20 * time.Millisecond))))
		c.host.Store(nil)
		c.Server.Kill()
		if round%4 == 0 {
			// This one dies while it recovers.
			starting := rig.Start(t, c.Command("--no-open", "--listen", "127.0.0.1:0"))
			time.Sleep(time.Duration(random.Int64N(int64(40 * time.Millisecond))))
			starting.Kill()
		}
		c.Start()
		expectCleanLog(t, c.Server)
		db := openDatabase(t, c.Database)
		if checked = c.expectKept(db, checked); round%20 == 0 {
			db.expectWhole()
		}
		rig.Check(t, db.Close())
	}
	open()
	stop()
	workers.Wait()
	db := openDatabase(t, c.Database)
	db.expectWhole()
	t.Logf("%d kills cut %d requests short; %d acknowledged writes were checked", rounds, c.cut.Load(), c.expectKept(db, 0))
	if c.cut.Load() == 0 || db.value("SELECT count(*) > 0 FROM messages") != "1" {
		t.Error("no kill met a request, or nothing was sent")
	}
}

// expectWhole checks what must hold in a database that no upload is on its way into.
func (d database) expectWhole() {
	d.t.Helper()
	faults := map[string]string{
		"damage":                     "SELECT * FROM pragma_integrity_check WHERE integrity_check != 'ok'",
		"references to nothing":      `SELECT "table" FROM pragma_foreign_key_check`,
		"notes in two messages":      "SELECT note_number FROM message_images JOIN messages ON id = message_id WHERE note_number > 0 GROUP BY task_id, note_number HAVING count(DISTINCT id) > 1",
		"notes not in their message": "SELECT id FROM notes JOIN message_markdown USING (message_id) WHERE NOT instr(markdown, '## Note ' || number)",
		"half-stored media":          "SELECT id FROM media WHERE source_id IS NULL AND note_id IS NULL",
	}
	for _, table := range []string{"images", "frames"} {
		// What is deleted along with a row does not keep it.
		holders := d.column(`SELECT format('SELECT %s FROM %s', "from", name) FROM sqlite_schema, pragma_foreign_key_list(name)
			WHERE type = 'table' AND "table" = ? AND on_delete != 'CASCADE'`, table)
		faults["orphaned "+table] = "SELECT id FROM " + table + " EXCEPT " + strings.Join(holders, " EXCEPT ")
	}
	for fault, query := range faults {
		if found := d.column(query); found != nil {
			d.t.Errorf("%s: %.20q", fault, found)
		}
	}
}
