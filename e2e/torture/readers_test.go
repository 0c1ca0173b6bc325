package torture

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"net"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"

	"github.com/proofpin/proofpin/e2e/rig"
)

// update is an event of the stream.
type update struct {
	Task     string
	From, To int64
	HTML     string
}

// stream opens a client's event stream, and yields its updates until it ends.
func stream(ctx context.Context, client *rig.Client, query string) func(yield func(update) bool) {
	address, _, _ := strings.Cut(client.Task, "/tasks/")
	response, err := client.Do(rig.Must(http.NewRequestWithContext(ctx, http.MethodGet, address+"/events?"+query, nil))) //nolint:bodyclose // The iterator does.
	return func(yield func(update) bool) {
		if err != nil {
			return
		}
		defer response.Body.Close()
		for lines := bufio.NewReader(response.Body); ; {
			line, err := lines.ReadString('\n')
			var next update
			data, isData := strings.CutPrefix(line, "data: ")
			if err != nil || isData && json.Unmarshal([]byte(data), &next) == nil && next.Task != "" && !yield(next) {
				return
			}
		}
	}
}

var wording = regexp.MustCompile(`note(\d+)says(\d+)`)

// follower keeps up with a task as a page does.
type follower struct {
	mutex    sync.Mutex
	revision int64
	says     map[string]string
}

func (f *follower) apply(html string, revision int64) {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	for _, match := range wording.FindAllStringSubmatch(html, -1) {
		f.says[match[1]] = match[2]
	}
	f.revision = revision
}

func (f *follower) resync(ctx context.Context, client *rig.Client) {
	response, err := client.Do(rig.Must(http.NewRequestWithContext(ctx, http.MethodGet, fmt.Sprint(client.Task, "/changes?since=", f.revision), nil)))
	if err != nil {
		return
	}
	defer response.Body.Close()
	if html, err := io.ReadAll(response.Body); err == nil {
		revision, _ := strconv.ParseInt(response.Header.Get("Proofpin-Revision"), 10, 64)
		f.apply(string(html), revision)
	}
}

// follow drops its connection after each so many updates, or with 0 never.
func (f *follower) follow(ctx context.Context, client *rig.Client, task string, dropAfter int, joined func()) {
	for ctx.Err() == nil {
		updates, count := stream(ctx, client, "task="+task), 0
		f.resync(ctx, client)
		joined()
		for next := range updates {
			if next.From > f.revision {
				f.resync(ctx, client)
			} else if next.To > f.revision {
				f.apply(next.HTML, next.To)
			}
			if count++; count == dropAfter {
				break
			}
		}
	}
}

// dial opens a connection of its own for the owner's request, which the caller writes.
func (d *desk) dial(request *http.Request) net.Conn {
	for _, cookie := range d.owner.Jar.Cookies(request.URL) {
		request.AddCookie(cookie)
	}
	connection := rig.Must(net.Dial("tcp", rig.Must(url.Parse(d.Origin)).Host))
	d.dialled = append(d.dialled, connection.LocalAddr().(*net.TCPAddr).Port)
	d.t.Cleanup(func() { _ = connection.Close() })
	return connection
}

// stall asks for an address, and never reads the answer.
func (d *desk) stall(address string) {
	request := rig.Must(http.NewRequest(http.MethodGet, address, nil))
	rig.Check(d.t, request.Write(d.dial(request)))
}

// expectNothingLeft waits until the server has let go of every dialled connection, and of all but a few idle ones.
// It then ends the server, and looks through its goroutines.
func (d *desk) expectNothingLeft() {
	const idle = 16
	t, server := d.t, d.Server
	t.Helper()
	rig.Eventually(t, "the server has closed its connections", func() bool {
		open := peers(server)
		return len(open) <= idle && !slices.ContainsFunc(open, func(port int) bool { return slices.Contains(d.dialled, port) })
	})
	// A stream whose connection has closed may still be throwing its backlog away.
	quiet := 0
	rig.Eventually(t, "none of the server's threads runs", func() bool {
		quiet++
		for _, thread := range rig.Must(filepath.Glob(fmt.Sprintf("/proc/%d/task/*/stat", server.Command.Process.Pid))) {
			if status, _ := os.ReadFile(thread); strings.Contains(string(status), ") R ") {
				quiet = 0
			}
		}
		return quiet >= 10
	})
	rig.Check(t, server.Command.Process.Signal(syscall.SIGQUIT))
	server.Wait()
	rig.Contains(t, server.Stderr.String(), "goroutine 1 ")
	rig.Lacks(t, server.Stderr.String(), "proofpin/handlers.", "r3labs/sse")
}

func TestReadersConvergePastStalledAndDroppedOnes(t *testing.T) {
	t.Parallel()
	const notes = 10
	d := newDesk(t, serve(t), "Words")
	busy := d.another("Busy")
	clients := []*rig.Client{d.owner, d.Invite("editor", "Editor").Client(), d.Invite("viewer", "Viewer").Client()}

	reading, stop := context.WithCancel(t.Context())
	defer stop()
	var followers []*follower
	var joined, ended sync.WaitGroup
	for i := range sized(100, 500) {
		if i%10 == 0 {
			d.stall(d.Origin + "/_proofpin/events")
			continue
		}
		f, dropAfter := &follower{says: map[string]string{}}, 0
		if followers = append(followers, f); i%5 == 1 {
			dropAfter = 3 + i%17
		}
		joined.Add(1)
		ended.Go(func() { f.follow(reading, clients[i%len(clients)], d.id, dropAfter, sync.OnceFunc(joined.Done)) })
	}
	joined.Wait()

	// Only the stalled readers get the other task's updates, which are more than their connections can hold.
	flooded, want, ids := busy.note(), map[string]string{}, map[string]string{}
	for turn := range 10 * notes {
		busy.post("/notes/"+flooded, form("version", fmt.Sprint(turn+1), "comment", fmt.Sprint(turn, strings.Repeat("<", 20_000))), nil)
		note := fmt.Sprint(turn % notes)
		if turn < notes {
			ids[note] = d.note()
		}
		want[note] = fmt.Sprint(turn)
		d.post("/notes/"+ids[note], form("version", fmt.Sprint(turn/notes+1), "comment", "note"+note+"says"+want[note]), nil)
	}
	for i, f := range followers {
		rig.Eventually(t, fmt.Sprint("reader ", i, " has converged"), func() bool {
			f.mutex.Lock()
			defer f.mutex.Unlock()
			return maps.Equal(f.says, want)
		})
	}
	stop()
	ended.Wait()
	expectMemory(t, d.Server, "the readers", 300)
	d.expectNothingLeft()
}

func TestLiveUpdatesShowARoleNoMoreThanItsPages(t *testing.T) {
	t.Parallel()
	d := newDesk(t, serve(t), "Confidential")
	other := d.another("Elsewhere")
	clients := map[audience]*rig.Client{
		owners: d.owner, editors: d.Invite("editor", "Editor").Client(), viewers: d.Invite("viewer", "Viewer").Client(),
		signedIn: other.Invite("editor", "Neighbour").Client(),
	}
	streams := map[audience]func(func(update) bool){}
	for role, client := range clients {
		streams[role] = stream(t.Context(), client, "task="+d.id+"&task="+other.id)
	}
	d.Invite("viewer", "Latecomer")
	d.post("/sessions", form("agent", "no-such-agent --key=hunter2"), nil)
	d.db.await("SELECT id FROM sessions WHERE agent LIKE '%fault%'")
	secrets := []string{d.token, d.Folder, d.Database, "hunter2", "Latecomer", d.invitation(), d.pointing()}
	for _, noun := range []maker{(*desk).pin, (*desk).mark, (*desk).sentNote, (*desk).step, (*desk).source, (*desk).decision, (*desk).turn} {
		noun(d)
	}
	d.post("/rename", form("title", "The last change"), nil)
	other.post("/rename", form("title", "The very last change"), nil)

	for role, updates := range streams {
		var live strings.Builder
		for next := range updates {
			if role == signedIn && next.Task == d.id {
				t.Errorf("another task's editor got %+v", next)
			}
			if live.WriteString(next.HTML); strings.Contains(next.HTML, "last change") && (next.Task == d.id) == (role != signedIn) {
				break
			}
		}
		if role == signedIn {
			continue
		}
		live.WriteString(clients[role].Page("/changes").Body)
		rig.Contains(t, live.String(), d.words, "The last change")
		if role == owners {
			continue
		}
		pages := clients[role].Page("?tab=steps").Body + clients[role].Page("?tab=decisions").Body
		for _, session := range d.db.column("SELECT id FROM sessions WHERE task_id = ?", d.id) {
			pages += clients[role].Page("?session=" + session).Body
		}
		for _, secret := range secrets {
			// The agent's edit names a file in the folder.
			if strings.Contains(live.String(), secret) && !strings.Contains(pages, secret) || secret != d.Folder && strings.Contains(pages, secret) {
				t.Errorf("role %d is shown %q", role, secret)
			}
		}
		rig.Lacks(t, live.String(), "Elsewhere")
		for _, row := range routes {
			path, isForm := strings.CutPrefix(row.pattern, "POST ~")
			action := regexp.MustCompile(`action="/_proofpin/tasks/\w+` + regexp.MustCompile(`:\w+`).ReplaceAllString(path, `[^/"]+`) + `"`)
			// A viewer watches a decision's values in its form, whose controls are disabled.
			if isForm && role > row.allows && path != "/decisions/:decision" && action.MatchString(live.String()+pages) {
				t.Errorf("role %d is offered %s", role, row.pattern)
			}
		}
	}
}
