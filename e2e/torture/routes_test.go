package torture

import (
	"crypto/rand"
	"encoding/json"
	"net/url"

	"github.com/proofpin/proofpin/e2e/rig"
)

// audience is who a route lets in. Each also has those before it.
type audience int

const (
	owners audience = iota
	editors
	viewers
	// signedIn also has the people of other tasks.
	signedIn
	anyone
)

// maker makes what a part of a path names.
type maker = func(*desk) string

// route is a row of the table.
type route struct {
	// pattern is the method and the path as the router has them, with ~ for the task's path.
	pattern string
	allows  audience
	// ids fill the path's parameters after the task's, in order.
	ids []maker
	// fields are the form, or the query of a GET.
	fields func(*desk) url.Values
	files  files
	// body replaces the form.
	body string
	// lenient marks a route that answers an ID it does not know as if none were given.
	lenient bool
}

func ids(makers ...maker) []maker { return makers }

func fixed(text string) maker { return func(*desk) string { return text } }

func with(pairs ...string) func(*desk) url.Values {
	return func(*desk) url.Values { return form(pairs...) }
}

func naming(field string, id maker) func(*desk) url.Values {
	return func(d *desk) url.Values { return form(field, id(d)) }
}

var pointed = with("comment", "Here", "anchor", rig.Anchor)

// routes has a row for each route. Those that start agents come late, because agents write at any time.
var routes = []route{
	{pattern: "GET /", allows: anyone},
	{pattern: "GET /healthz", allows: anyone},
	{pattern: "GET /_proofpin", allows: anyone},
	{pattern: "GET /_proofpin/", allows: anyone},
	{pattern: "GET /_proofpin/static/:version/:name", allows: anyone, ids: ids(fixed("0"), fixed("main.js"))},
	{pattern: "GET /_proofpin/keys", allows: anyone},
	{pattern: "POST /_proofpin/language", allows: anyone, fields: with("language", "en")},

	// In these the token is the authority. They are also tried with forged ones.
	{pattern: "GET /_proofpin/signin", allows: anyone, fields: naming("token", func(d *desk) string { return signInToken(d.Proofpin) })},
	{pattern: "GET /_proofpin/join/:token", allows: anyone, ids: ids((*desk).joining)},
	{pattern: "POST /_proofpin/join/:token", allows: anyone, ids: ids((*desk).joining), fields: with("name", "Guest")},
	{pattern: "GET /_proofpin/point/:token", allows: anyone, ids: ids((*desk).pointing)},
	{pattern: "POST /_proofpin/point/:token/answer", allows: anyone, ids: ids((*desk).pointing), fields: pointed},
	{pattern: "POST /_proofpin/point/:token/skip", allows: anyone, ids: ids((*desk).pointing)},

	{pattern: "GET /_proofpin/events", allows: signedIn},
	{pattern: "GET /_proofpin/tasks", allows: signedIn},
	{pattern: "POST /_proofpin/tasks", allows: owners, fields: with("title", "New")},
	{pattern: "POST /_proofpin/open", allows: owners, fields: func(d *desk) url.Values { return form("folder", d.Folder) }},
	{pattern: "GET /_proofpin/find", allows: owners, fields: func(d *desk) url.Values { return form("task", d.id) }},

	{pattern: "GET ~", allows: viewers, lenient: true, fields: func(d *desk) url.Values {
		return form("note", d.note(), "frame", d.frame(), "session", d.inbox(), "source", d.source(), "tab", "decisions", "decision", d.decision())
	}},
	{pattern: "GET ~/changes", allows: viewers},
	{pattern: "GET ~/tabs/:tab", allows: viewers, ids: ids(fixed("steps"))},
	{pattern: "GET ~/tabs/:tab", allows: viewers, ids: ids(fixed("decisions"))},
	{pattern: "GET ~/tabs/:tab", allows: owners, ids: ids(fixed("people"))},
	{pattern: "POST ~/rename", allows: owners, fields: func(d *desk) url.Values { return form("title", d.words) }},

	{pattern: "POST ~/sources", allows: owners, fields: with("target", "index.html")},
	{pattern: "GET ~/sources/:source/origin", allows: viewers, ids: ids((*desk).source)},
	{pattern: "POST ~/sources/:source/visit", allows: editors, ids: ids((*desk).source), fields: with("route", "/cart")},
	{pattern: "POST ~/sources/:source/delete", allows: owners, ids: ids((*desk).source)},
	{pattern: "POST ~/media", allows: owners, files: files{"file": []byte(recording)}},
	{pattern: "GET ~/clips/:clip", allows: viewers, ids: ids((*desk).clip)},
	{pattern: "POST ~/clips/:clip", allows: editors, ids: ids((*desk).clip), body: recording},

	{pattern: "GET ~/notes", allows: viewers, fields: with("before", "1000")},
	{pattern: "POST ~/notes", allows: editors, fields: pointed, files: files{"picture": picture}},
	{pattern: "POST ~/notes", allows: editors, fields: func(d *desk) url.Values { return form("key", d.note(), "comment", d.words, "anchor", rig.Anchor) }},
	{pattern: "POST ~/notes/:note", allows: editors, ids: ids((*desk).note), fields: with("version", "1", "comment", "Edited")},
	{pattern: "POST ~/notes/:note/delete", allows: editors, ids: ids((*desk).note), fields: with("version", "1")},
	{pattern: "POST ~/notes/:note/answers", allows: editors, ids: ids((*desk).sentNote), fields: with("comment", "More")},
	{pattern: "POST ~/notes/:note/move", allows: editors, ids: ids((*desk).pin), fields: with("shape", point)},

	{pattern: "GET ~/images/:image", allows: viewers, ids: ids((*desk).image)},
	{pattern: "GET ~/images/:image/thumbnail", allows: viewers, ids: ids((*desk).image)},
	{pattern: "POST ~/files", allows: editors, files: files{"file": picture}},
	{pattern: "GET ~/files/:file", allows: viewers, ids: ids((*desk).file)},
	{pattern: "GET ~/frames/:frame", allows: viewers, ids: ids((*desk).frame)},
	{pattern: "GET ~/frames/:frame/image", allows: viewers, ids: ids((*desk).frame)},
	{pattern: "POST ~/frames/:frame/discard", allows: editors, ids: ids((*desk).frame), fields: with("version", "0")},
	{pattern: "POST ~/frames/:frame/pins", allows: editors, ids: ids((*desk).frame), fields: with("comment", "Here", "shape", point)},
	{pattern: "POST ~/frames/:frame/marks/:mark", allows: editors, ids: ids((*desk).frame, (*desk).mark), fields: with("colour", "blue", "shape", arrow)},
	{pattern: "POST ~/frames/:frame/marks/:mark/delete", allows: editors, ids: ids((*desk).frame, (*desk).mark)},
	{pattern: "POST ~/sheets", allows: editors, fields: naming("note", func(d *desk) string { return d.pin() + ":1" })},
	{pattern: "GET ~/steps", allows: viewers},
	{pattern: "GET ~/steps/:step/tree", allows: viewers, ids: ids((*desk).step)},

	{pattern: "POST ~/messages", allows: editors, fields: naming("note", func(d *desk) string { return d.note() + ":1" })},
	{pattern: "POST ~/messages", allows: editors, fields: naming("frame", func(d *desk) string { return d.frame() + ":0" })},
	{pattern: "POST ~/messages", allows: editors, fields: func(d *desk) url.Values { return form("text", "Hello", "session", d.inbox()) }},
	{pattern: "GET ~/messages/:message/markdown", allows: viewers, ids: ids((*desk).message)},
	{pattern: "POST ~/messages/:message/withdraw", allows: editors, ids: ids((*desk).message)},
	{pattern: "GET ~/sessions/:session", allows: viewers, ids: ids((*desk).inbox), lenient: true},
	{pattern: "GET ~/sessions/:session/messages", allows: viewers, ids: ids((*desk).inbox), lenient: true},
	{pattern: "POST ~/sessions/primary", allows: owners, fields: naming("session", (*desk).inbox)},
	{pattern: "POST ~/sessions/:session/retry", allows: editors, ids: ids((*desk).inbox)},

	{pattern: "POST ~/requests/:request/answer", allows: editors, ids: ids((*desk).request), fields: pointed},
	{pattern: "POST ~/requests/:request/skip", allows: editors, ids: ids((*desk).request)},
	{pattern: "POST ~/invitations", allows: owners, fields: with("role", "editor")},
	{pattern: "POST ~/invitations/:invitation/delete", allows: owners, ids: ids((*desk).invitation), lenient: true},
	{pattern: "POST ~/people/:person/delete", allows: owners, ids: ids((*desk).person), lenient: true},

	{pattern: "GET ~/proofs", allows: viewers},
	{pattern: "GET ~/notes/:note/proof", allows: viewers, ids: ids((*desk).sentNote)},
	{pattern: "POST ~/checks", allows: editors, fields: with("checker", "tab")},
	{pattern: "POST ~/notes/:note/baseline", allows: editors, ids: ids((*desk).note), fields: with("baseline", `{"seen":{"device":"desktop"}}`)},
	{pattern: "POST ~/notes/:note/sighting", allows: editors, ids: ids((*desk).sentNote), fields: with("round", "1", "source", "person", "sighting", "{}")},
	{pattern: "POST ~/notes/:note/accept", allows: editors, ids: ids((*desk).sentNote), fields: naming("seen", (*desk).proofVersion)},
	{pattern: "POST ~/notes/:note/reopen", allows: editors, ids: ids((*desk).sentNote), fields: with("comment", "Not yet")},
	{pattern: "POST ~/notes/:note/check", allows: editors, ids: ids((*desk).sentNote)},

	{pattern: "POST ~/decisions", allows: editors, fields: func(d *desk) url.Values {
		d.made++
		return form("anchor", d.anchor(), "controls", string(rig.Must(json.Marshal([]rig.Args{slider("Gap")}))))
	}},
	{pattern: "POST ~/decisions/:decision", allows: editors, ids: ids((*desk).decision), fields: func(*desk) url.Values { return slide(rand.Text(), 1, 2) }},
	{pattern: "POST ~/decisions/:decision/reset", allows: editors, ids: ids((*desk).decision), fields: with()},
	{pattern: "POST ~/decisions/:decision/save", allows: editors, ids: ids((*desk).decision), fields: naming("revision", (*desk).draftRevision)},
	{pattern: "POST ~/decisions/:decision/discard", allows: editors, ids: ids((*desk).decision)},

	{pattern: "POST ~/sessions/:session/mode", allows: owners, ids: ids((*desk).session), fields: with("mode", "plan")},
	{pattern: "POST ~/sessions/delete", allows: owners, fields: naming("session", (*desk).session)},
	{pattern: "GET ~/messages/:message/activities", allows: viewers, ids: ids((*desk).turn)},
	{pattern: "POST ~/messages/:message/permissions/:position", allows: owners, ids: ids((*desk).turn, (*desk).permission), fields: with("option", "once")},
	{pattern: "POST ~/messages/:message/stop", allows: editors, ids: ids((*desk).turn)},
	{pattern: "POST ~/messages/:message/again", allows: editors, ids: ids((*desk).stoppedTurn)},
	{pattern: "POST ~/sessions", allows: owners, fields: with("agent", rig.ScriptedAgent())},

	{pattern: "POST ~/delete", allows: owners},
}
