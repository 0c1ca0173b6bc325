package e2e

import (
	"bytes"
	"compress/gzip"
	"database/sql"
	"flag"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/proofpin/proofpin/e2e/rig"
)

var keepFormat = flag.String("keep-format", "", "where to keep a gzipped database with every kind of record")

func column(t *testing.T, database *sql.DB, query string) (values []string) {
	rows := rig.Must(database.Query(query))
	defer rows.Close()
	for rows.Next() {
		var value string
		rig.Check(t, rows.Scan(&value))
		values = append(values, value)
	}
	return values
}

// rowCounts opens a database, checks it, and counts the rows of each table.
func rowCounts(t *testing.T, path string) map[string]int {
	database := rig.Must(sql.Open("sqlite", path))
	defer database.Close()
	if problems := column(t, database, `SELECT * FROM pragma_integrity_check UNION ALL SELECT "table" FROM pragma_foreign_key_check`); fmt.Sprint(problems) != "[ok]" {
		t.Fatal(problems)
	}
	counts := map[string]int{}
	for _, table := range column(t, database, "SELECT name FROM sqlite_schema WHERE type = 'table'") {
		var count int
		rig.Check(t, database.QueryRow("SELECT count(*) FROM "+table).Scan(&count))
		counts[table] = count
	}
	return counts
}

func TestEveryKeptFormatOpensWhole(t *testing.T) {
	t.Parallel()
	kept := rig.Must(filepath.Glob(rig.Repo("store", "testdata", "format-*.db.gz")))
	if len(kept) == 0 {
		t.Fatal("no format is kept")
	}
	for _, path := range kept {
		proofpin := rig.New(t, t.TempDir())
		content := rig.Must(io.ReadAll(rig.Must(gzip.NewReader(bytes.NewReader(rig.Must(os.ReadFile(path)))))))
		rig.Check(t, os.WriteFile(proofpin.Database, content, 0o600))
		before := rowCounts(t, proofpin.Database)
		proofpin.Start()
		after := rowCounts(t, proofpin.Database)
		for table, count := range before {
			if after[table] < count {
				t.Errorf("%s: %s had %d rows, and has %d", path, table, count, after[table])
			}
		}
		person := proofpin.Client()
		task := person.Find(`href="/_proofpin/tasks/(\w+)"`)
		person.Task += "/" + task
		everything := person.Page("/changes?since=0")
		if everything.Status != http.StatusOK {
			t.Fatalf("%s: %s", path, everything.Body)
		}
		rig.Contains(t, everything.Body+person.Page("/tabs/people").Body, "Still pending", "Padded it", "Opened the plans", "Badge", "Guest", "prices.csv")
		rig.Contains(t, proofpin.Run("export", "--task", task), "Too short", "Changed", "data:image/png")
	}
}

// This is how a format is kept before a release: go test ./e2e -run OneOfEverything -keep-format FILE.
func TestOneOfEverythingIsStored(t *testing.T) {
	t.Parallel()
	proofpin, page := reviewSample(t)
	person, agent := proofpin.Client(), proofpin.Agent()
	picture := rig.PNG(900, 600)
	rig.Check(t, os.WriteFile(filepath.Join(proofpin.Folder, "screen.png"), picture, 0o644))
	recorded := rig.Visit(t, rig.NewPage(t, rig.Device{}), "file://"+filepath.Join(proofpin.Folder, "checkout.html"))
	events := strings.ReplaceAll(rig.Record(t, recorded.Page, 2)(), proofpin.Folder, "/project")
	rig.Check(t, os.WriteFile(filepath.Join(proofpin.Folder, "visit.json"), []byte(events), 0o644))

	page.Note(".popular .choose", "Too short")
	page.Send("Before the demo")
	agent.Call("wait_for_feedback", nil)
	rewrite(t, filepath.Join(proofpin.Folder, "style.css"), "padding: 3px 16px", "padding: 10px 16px")
	agent.Call("reply", rig.Args{"note": 1, "text": "Padded it", "status": "done"})
	page.Sees("Changed")
	rig.Check(t, page.Close())

	person.Accept("/files", nil, map[string][]byte{"file": picture})
	frame := person.Find(`name="frame" value="(\w+):`)
	person.Accept("/frames/"+frame+"/marks/box", url.Values{"colour": {"red"}, "shape": {`{"kind":"arrow","spots":[{"x":0,"y":0},{"x":1,"y":1}]}`}}, nil)
	person.Accept("/frames/"+frame+"/pins", url.Values{"key": {"pin"}, "comment": {"Here"}, "shape": {`{"kind":"point","spots":[{"x":0.5,"y":0.5}]}`}}, nil)
	person.Page(person.Find(`(?s)id="pending".*(/images/\w+/thumbnail)`))
	request := person.FormRequest("/messages", url.Values{"key": {"markup"}, "text": {"See prices.csv"}, "note": {"pin:1"}, "frame": {frame + ":1"}}, map[string][]byte{"file": []byte("a,b\n")})
	rig.Lacks(t, person.Fetch(request).Body, "<p>")
	person.Note("Still pending")

	scene := rig.Args{"width": 900, "height": 600, "elements": []rig.Args{{"source": "ui", "type": "button", "text": "Plans", "bounds": []int{1, 2, 30, 40}}}}
	agent.Call("add_step", rig.Args{"title": "Opened the plans", "before": "screen.png", "action": rig.Args{"type": "tap", "x": 9, "y": 9}, "scene": scene})
	agent.Call("add_step", rig.Args{"title": "Read the screen", "scene": scene})
	agent.Call("ask_to_point", rig.Args{"question": "Which plan?", "timeout_seconds": 0})
	agent.Call("propose_decision", rig.Args{"title": "Badge", "html": badgeBundle, "controls": badgeControls})
	person.Submit("/decisions/"+person.Draft().ID, rig.ControlEdit("tab", 1, badgeControls[0]["id"].(string), "12"), nil)
	proofpin.Invite("editor", "Guest")
	person.Host(rig.ScriptedAgent())
	person.Send("Hello")
	person.Await("Hello")
	proofpin.Run("visit.json", "--no-open")

	copied := filepath.Join(t.TempDir(), "copy.db")
	rig.Eventually(t, "the agent's turn has ended", func() bool { return person.Find(`(?s).*data-state="(\w+)"`) == "finished" })
	proofpin.Run("backup", copied)
	for table, count := range rowCounts(t, copied) {
		if count == 0 {
			t.Errorf("nothing is in %s: add a record of that kind to this test", table)
		}
	}
	if *keepFormat != "" {
		keep(t, copied, proofpin.Folder, rig.Repo())
	}
}

// keep stores a database without the paths of the machine that made it.
func keep(t *testing.T, path string, folders ...string) {
	database := rig.Must(sql.Open("sqlite", path))
	const texts = `SELECT format('UPDATE %s SET %s = replace(%s, ?1, ''/project'') WHERE instr(%s, ?1)', t.name, c.name, c.name, c.name)
		FROM sqlite_schema t, pragma_table_info(t.name) c WHERE t.type = 'table' AND c.type = 'TEXT'`
	for _, update := range column(t, database, texts) {
		for _, folder := range folders {
			rig.Must(database.Exec(update, folder))
		}
	}
	rig.Must(database.Exec("VACUUM"))
	rig.Check(t, database.Close())
	var packed bytes.Buffer
	writer := gzip.NewWriter(&packed)
	rig.Must(writer.Write(rig.Must(os.ReadFile(path))))
	rig.Check(t, writer.Close())
	rig.Check(t, os.WriteFile(*keepFormat, packed.Bytes(), 0o644))
}
