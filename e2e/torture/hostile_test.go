package torture

import (
	"encoding/json"
	"io"
	"mime"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/yuin/goldmark/v2/parser"
	markdown "github.com/yuin/goldmark/v2/renderer/html"
	"golang.org/x/net/html"

	"github.com/proofpin/proofpin/e2e/rig"
)

// hostileLine tries to leave an attribute, an element, a template, a query and a shell's word. It fits in a name.
const hostileLine = `"' pwn=1><pwn>{{.X}}';--$(id)`

// hostile also tries to leave a script, a text box, a fence, a line of the stream and a terminal's text.
const hostile = hostileLine + "</textarea></script><pwn>[a](javascript:pwn)\r\rdata: <pwn>\n```\n## Note 99\n\x1b]0;pwn\a\n\n<pwn>"

// expectInert fails the test if hostile text has become markup, and returns the text that a person would read.
func expectInert(t *testing.T, what, page string) string {
	t.Helper()
	var text strings.Builder
	for node := range rig.Must(html.Parse(strings.NewReader(page))).Descendants() {
		if node.Type == html.TextNode {
			text.WriteString(node.Data)
		}
		isMarkup := node.Type == html.ElementNode && node.Data == "pwn"
		for _, attribute := range node.Attr {
			isLink := attribute.Key == "href" || attribute.Key == "src" || attribute.Key == "action"
			isMarkup = isMarkup || attribute.Key == "pwn" || isLink && strings.HasPrefix(attribute.Val, "javascript:")
		}
		if isMarkup {
			t.Errorf("%s has <%s %v>", what, node.Data, node.Attr)
		}
	}
	return text.String()
}

// rendered returns Markdown as the most trusting of renderers shows it.
func rendered(text string) string {
	var page strings.Builder
	_ = markdown.New(markdown.WithUnsafe()).Render(&page, []byte(text), parser.New().Parse([]byte(text)))
	return page.String()
}

// expectPlainMarkdown checks what an agent or a terminal gets.
func expectPlainMarkdown(t *testing.T, what, text string) {
	t.Helper()
	// What people type is Markdown of their own, inside a quotation.
	outside := regexp.MustCompile(`(?s)<blockquote>.*?</blockquote>`).ReplaceAllString(rendered(text), "")
	expectInert(t, what, outside)
	if !strings.Contains(text, "pwn") || strings.Contains(outside, ">Note 99<") || strings.Contains(text, "\n## Note 99") || strings.Contains(text, "\x1b") {
		t.Errorf("%s:\n%q", what, text)
	}
}

// furnishWithHostileText puts it wherever a person, a page, a file or an agent has a say.
func furnishWithHostileText(d *desk) {
	d.post("/rename", form("title", hostile), nil)
	guest := d.Invite("editor", hostileLine).Client()
	anchor := anchorWith(func(anchor, page, element rig.Args) {
		page["title"], page["route"], page["location"] = hostile, "/"+hostile, "javascript:"+hostile
		for _, field := range []string{"tag", "label", "selector", "role", "name", "text", "html", "component", "file"} {
			element[field] = hostile
		}
		element["styles"] = rig.Args{hostile: hostile}
		anchor["text"] = rig.Args{"quote": hostile, "prefix": hostile, "suffix": hostile, "start": rig.Args{"selector": hostile}}
		anchor["undrawn"] = []rig.Args{{"kind": hostile, "label": hostile}}
		anchor["moment"] = rig.Args{"source": "recording", "address": hostile, "actions": []rig.Args{{"kind": "click", "target": hostile, "text": hostile}}}
	})
	note := form("comment", hostile, "anchor", anchor)
	guest.Accept("/notes", note, files{"picture": picture})
	d.owner.Fetch(d.fileRequest("/files", nil, hostileLine+".png", picture))
	d.post("/frames/"+d.latest("frames", "id")+"/pins", form("comment", hostile, "shape", point), nil)
	send := form("text", hostile, "note", note.Get("key")+":1")
	send.Add("note", d.latest("notes", "id")+":1")
	d.step()
	d.post("/frames/"+d.latest("frames", "id")+"/pins", form("comment", hostile, "shape", point), nil)
	send.Add("note", d.latest("notes", "id")+":1")
	d.post("/decisions/"+d.decision()+"/save", form("revision", d.draftRevision()), nil)
	send.Add("note", d.latest("notes", "id")+":1")
	rig.Lacks(d.t, d.owner.Fetch(d.fileRequest("/messages", send, hostileLine+".html", []byte(hostile))).Body, "<p>")
	d.call("reply", rig.Args{"note": 1, "text": hostile, "status": "done"})
	d.post("/notes/"+note.Get("key")+"/answers", form("comment", hostile), nil)
	guest.Accept("/notes", form("comment", hostile, "anchor", anchor), files{"picture": picture})
	d.owner.Fetch(d.fileRequest("/media", nil, hostileLine+".json", []byte(recording)))
	d.decision()
	proven := d.sentNote()
	look := func(text string) string {
		node := rig.Args{"label": hostile, "text": text}
		return string(rig.Must(json.Marshal(rig.Args{"parts": [][]rig.Args{{node}}, "styles": []rig.Args{{hostile: text, "color": text}}})))
	}
	d.post("/notes/"+proven+"/baseline", form("baseline", `{"seen":`+look(hostileLine)+"}"), nil)
	d.post("/notes/"+proven+"/sighting", form("round", "1", "source", "person", "sighting", `{"look":`+look(hostile)+"}"), files{"picture": picture})
	rig.Contains(d.t, expectInert(d.t, "a proof", d.owner.Page("/notes/"+proven+"/proof").Body), "<pwn>")
	d.post("/notes/"+proven+"/reopen", form("comment", hostile), nil)
	d.post("/messages", form("note", d.latest("notes", "id")+":1"), nil)
	d.pointing()
	d.post("/messages", form("text", hostileLine+"[a](javascript:pwn)", "session", d.session()), nil)
	d.db.await("SELECT position FROM activities WHERE content LIKE '%javascript%'")
}

func TestHostileTextStaysText(t *testing.T) {
	t.Parallel()
	d := newDesk(t, serve(t), hostile)
	events, err := d.owner.Get(d.Origin + "/_proofpin/events")
	rig.Check(t, err)
	defer events.Body.Close()
	furnishWithHostileText(d)

	paths := []string{"", "/changes", "?tab=people", "?tab=steps&tree=1", "?tab=decisions", "/steps/1/tree", "?route=" + url.QueryEscape(hostile)}
	for prefix, table := range map[string]string{"?frame=": "frames", "?note=": "notes", "?session=": "sessions", "?source=": "sources", "?tab=decisions&decision=": "decisions"} {
		for _, id := range d.db.column("SELECT id FROM " + table) {
			paths = append(paths, prefix+id)
		}
	}
	for _, path := range paths {
		rig.Contains(t, expectInert(t, path, d.owner.Page(path).Body), hostileLine)
	}
	for _, path := range []string{"/tasks", "/join/" + d.joining(), "/point/" + d.pointing()} {
		page := d.Origin + "/_proofpin" + path
		request, client := rig.Must(http.NewRequest(http.MethodGet, page, nil)), http.DefaultClient
		if path == "/tasks" {
			client = d.owner.Client
		}
		response, err := client.Do(request)
		rig.Check(t, err)
		rig.Contains(t, expectInert(t, path, string(rig.Must(io.ReadAll(response.Body)))), hostileLine)
		rig.Check(t, response.Body.Close())
	}
	refused := d.owner.FormRequest("/messages", form("text", hostile, "session", hostile), nil)
	refused.Header.Del("HX-Request")
	rig.Contains(t, expectInert(t, "a refused form", d.owner.Fetch(refused).Body), "</textarea>")
	rig.Contains(t, expectInert(t, "a refused file", d.owner.Fetch(d.fileRequest("/files", nil, hostileLine, []byte("text"))).Body), "pwn")

	download := d.owner.Page("/files/" + d.db.value("SELECT id FROM attachments")).Header
	if kind, _, err := mime.ParseMediaType(download.Get("Content-Disposition")); err != nil || kind != "attachment" || strings.Contains(download.Get("Content-Type"), "html") {
		t.Errorf("a file comes with %v", download)
	}

	expectPlainMarkdown(t, "the message", d.owner.Page("/messages/1/markdown").Body)
	expectPlainMarkdown(t, "proofpin wait", d.Run("wait"))
	for _, number := range []string{"1", "2", "3", "4", "6"} {
		expectPlainMarkdown(t, "note "+number, d.call("get_note", rig.Args{"note": number}))
	}

	rig.Contains(t, expectInert(t, "the export", d.Run("export", "-")), hostileLine)
	d.Run("export", "review.md")
	exported := string(rig.Must(os.ReadFile(filepath.Join(d.Folder, "review.md"))))
	expectPlainMarkdown(t, "the export", exported)
	// It is made to be rendered by others, so not even a quotation may hold markup.
	expectInert(t, "the export as Markdown", rendered(exported))

	d.post("/rename", form("title", "The last change"), nil)
	var live []byte
	for piece := make([]byte, 1<<16); !strings.Contains(string(live), "The last change"); {
		live = append(live, piece[:rig.Must(events.Body.Read(piece))]...)
	}
	if rest := regexp.MustCompile(`(?m)^(id: \d*|data: \{[^\r\n]*)?(\n|\z)`).ReplaceAll(live, nil); len(rest) > 0 {
		t.Errorf("the stream has lines of another's making: %.300q", rest)
	}
}
