package torture

import (
	"bytes"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"testing"

	"github.com/labstack/echo/v4"

	"github.com/proofpin/proofpin/app"
	"github.com/proofpin/proofpin/e2e/rig"
	"github.com/proofpin/proofpin/handlers"
	"github.com/proofpin/proofpin/views"
)

func TestEveryRouteHasARow(t *testing.T) {
	router := handlers.New(handlers.Config{App: app.New(nil, app.Keys{}, ""), MCP: http.NotFoundHandler(), Stopping: t.Context()})
	for _, served := range router.Routes() {
		pattern := served.Method + " " + strings.Replace(served.Path, views.TasksPath+"/:task", "~", 1)
		listed := slices.ContainsFunc(routes, func(row route) bool { return row.pattern == pattern })
		// The tools have a table of their own.
		if !listed && served.Method != echo.RouteNotFound && served.Path != views.MCPPath {
			t.Errorf("Add a row to routes in e2e/torture/routes_test.go: {pattern: %q, allows: owners, editors or viewers, "+
				"ids: a method of desk for each parameter, fields: a form that the route accepts}", pattern)
		}
	}
}

// caller is someone who tries every route and tool, with their token both as a cookie and as a bearer.
type caller struct {
	name  string
	is    audience
	token string
}

// office is two tasks on one server, and everyone who might want to get into the first.
type office struct {
	t          *testing.T
	own, other *desk
	callers    []caller
	cookie     string
	// preview is the origin of the first task's preview.
	preview string
	http    *http.Client
}

func signInToken(proofpin *rig.Proofpin) string {
	return rig.Must(url.Parse(proofpin.Link)).Query().Get("token")
}

func newOffice(t *testing.T) *office {
	own := newDesk(t, serve(t), "Confidential")
	other := own.another("Elsewhere")
	own.post("/rename", form("title", own.words), nil)
	entrance := rig.Must(url.Parse(own.owner.Find(`<iframe[^>]* src="([^"]+)"`)))
	own.owner.Fetch(rig.Must(http.NewRequest(http.MethodGet, entrance.String(), nil)))
	o := &office{
		t: t, own: own, other: other, preview: "http://" + entrance.Host,
		cookie: own.owner.Jar.Cookies(rig.Must(url.Parse(own.owner.Task)))[0].Name,
		http:   &http.Client{CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }},
	}
	o.callers = []caller{
		{"the owner", owners, signInToken(own.Proofpin)},
		{"an editor", editors, signInToken(own.Invite("editor", "Editor"))},
		{"a viewer", viewers, signInToken(own.Invite("viewer", "Viewer"))},
		{"another task's editor", signedIn, signInToken(other.Invite("editor", "Neighbour"))},
		{"the task's agent", anyone, own.token},
		{"another task's agent", anyone, other.token},
		{"the holder of a preview's pass", anyone, own.owner.Jar.Cookies(entrance.ResolveReference(&url.URL{Path: "/"}))[0].Value},
		{"the holder of an invitation", anyone, own.joining()},
		{"the holder of a pointing link", anyone, own.pointing()},
		{"a stranger", anyone, ""},
	}
	return o
}

// attempt is a route with its parameters and form filled in.
type attempt struct {
	method, path string
	header       http.Header
	body         []byte
}

// prepare fills a row with new nouns of the first task. In its path, ~ still stands for a task.
func (o *office) prepare(row route) attempt {
	method, path, _ := strings.Cut(row.pattern, " ")
	parts, makers := strings.Split(path, "/"), row.ids
	for i, part := range parts {
		if strings.HasPrefix(part, ":") {
			parts[i], makers = makers[0](o.own), makers[1:]
		}
	}
	var fields url.Values
	if row.fields != nil {
		fields = row.fields(o.own)
	}
	if method == http.MethodGet {
		return attempt{method: method, path: strings.Join(parts, "/") + "?" + fields.Encode(), header: http.Header{}}
	}
	request := o.own.owner.FormRequest("", fields, row.files)
	body := rig.Must(io.ReadAll(request.Body))
	if row.body != "" {
		body = []byte(row.body)
	}
	if path == "~/media" {
		body = named(body, "visit.json")
	}
	return attempt{method, strings.Join(parts, "/"), request.Header, body}
}

// try sends an attempt under a task's path, with more headers as name, value pairs.
func (o *office) try(a attempt, under *desk, who caller, headers ...string) rig.Answer {
	request := rig.Must(http.NewRequest(a.method, under.Origin+strings.Replace(a.path, "~", views.TaskPath(under.id), 1), bytes.NewReader(a.body)))
	request.Header = a.header.Clone()
	request.Header.Set("Cookie", o.cookie+"="+who.token)
	request.Header.Set("Authorization", "Bearer "+who.token)
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	response, err := o.http.Do(request)
	rig.Check(o.t, err)
	defer response.Body.Close()
	answer := rig.Answer{Status: response.StatusCode, Header: response.Header}
	if response.Header.Get("Content-Type") != "text/event-stream" {
		answer.Body = string(rig.Must(io.ReadAll(response.Body)))
	}
	return answer
}

// harmless expects a try to get one of the statuses, to learn nothing of the first task, and to change nothing.
func (o *office) harmless(what string, try func() rig.Answer, statuses ...int) {
	o.leavesAlone(o.own.db.version, what, try, statuses)
}

func (o *office) leavesAlone(state func() string, what string, try func() rig.Answer, statuses []int) {
	before := state()
	answer := try()
	if !slices.Contains(statuses, answer.Status) || strings.Contains(answer.Body, o.own.words) {
		o.t.Errorf("%s: got %d, want one of %v and nothing of the task: %.300s", what, answer.Status, statuses, answer.Body)
	}
	if o.own.hosts == 0 && state() != before {
		o.t.Errorf("%s: the database changed", what)
	}
}

func TestEveryRouteAgainstEveryCaller(t *testing.T) {
	t.Parallel()
	o := newOffice(t)
	// The first showing of a task records its preview's port.
	o.other.owner.Page("")
	for _, row := range routes {
		made := o.own.made
		a := o.prepare(row)
		o.expectRefusals(row, a)
		o.expectNothingFromThePreview(row, a)
		if strings.HasPrefix(a.path, "~") && o.own.made > made {
			o.expectNothingUnderAnotherTask(row, a)
		}
		if strings.Contains(row.pattern, ":token") || strings.Contains(a.path, "token=") {
			forged := a
			forged.path = strings.Replace(a.path, ".", ".x", 1)
			o.harmless(row.pattern+" with a forged token", func() rig.Answer { return o.try(forged, o.own, caller{}) }, 401, 404, 409, 410)
		}
		o.expectAcceptance(row, a)
	}
}

func (o *office) expectRefusals(row route, a attempt) {
	for _, who := range o.callers {
		status := http.StatusForbidden
		switch {
		case who.is <= row.allows:
			continue
		case who.is == anyone:
			status = http.StatusUnauthorized
		case who.is == signedIn && strings.HasPrefix(a.path, "~"):
			status = http.StatusNotFound
		}
		o.harmless(row.pattern+" as "+who.name, func() rig.Answer { return o.try(a, o.own, who) }, status)
	}
}

// expectNothingFromThePreview acts as a framed page in the owner's browser, which adds the owner's cookie.
func (o *office) expectNothingFromThePreview(row route, a attempt) {
	// Over plain HTTP, browsers send only Origin.
	for _, site := range []string{"same-site", ""} {
		try := func() rig.Answer { return o.try(a, o.own, o.callers[0], "Origin", o.preview, "Sec-Fetch-Site", site) }
		if a.method != http.MethodGet {
			o.harmless(row.pattern+" from the preview", try, http.StatusForbidden)
		} else if header := try().Header; header.Get("Access-Control-Allow-Origin") != "" || header.Get("Cross-Origin-Resource-Policy") != "same-origin" ||
			!strings.Contains(header.Get("Content-Security-Policy"), "frame-ancestors 'none'") {
			o.t.Errorf("%s: the preview could read or frame an answer with %v", row.pattern, header)
		}
	}
}

func (o *office) expectNothingUnderAnotherTask(row route, a attempt) {
	state, statuses := o.own.db.version, []int{http.StatusForbidden, http.StatusNotFound, http.StatusConflict}
	if row.lenient {
		// The other task may count it as a change.
		state = func() string {
			return o.own.db.value("SELECT format('%d %d %d', revision, (SELECT count(*) FROM grants), (SELECT count(*) FROM invitations)) FROM tasks WHERE id = ?", o.own.id)
		}
		statuses = append(statuses, http.StatusOK, http.StatusNoContent)
	}
	for _, who := range o.callers {
		if who.is == owners || who.is == signedIn {
			o.leavesAlone(state, row.pattern+" under another task as "+who.name, func() rig.Answer { return o.try(a, o.other, who) }, statuses)
		}
	}
}

func (o *office) expectAcceptance(row route, a attempt) {
	for i, who := range o.callers {
		// Joining would change what the others are.
		if who.is > row.allows || row.allows == anyone && a.method != http.MethodGet && who.token != "" {
			continue
		}
		if i > 0 && a.method != http.MethodGet {
			a = o.prepare(row)
		}
		answer := o.try(a, o.own, who)
		if answer.Status >= http.StatusBadRequest || row.allows == signedIn && who.is == signedIn && strings.Contains(answer.Body, o.own.words) {
			o.t.Errorf("%s as %s: got %d: %.300s", row.pattern, who.name, answer.Status, answer.Body)
		}
	}
}
