package torture

import (
	"encoding/json"
	"io"
	"net/http"
	"net/url"
	"strings"
	"testing"

	"github.com/proofpin/proofpin/e2e/rig"
)

// tool is a row of the table. Only a task's own agent may call one.
type tool struct {
	arguments func(*desk) rig.Args
	// unsent names something that the agent was not sent, for a tool that can name anything.
	unsent func(*desk) rig.Args
}

func sentNumber(d *desk) string {
	d.sentNote()
	return d.latest("notes", "number")
}

func pendingNumber(d *desk) string {
	d.note()
	return d.latest("notes", "number")
}

var tools = map[string]tool{
	"wait_for_feedback": {
		func(d *desk) rig.Args { return rig.Args{"message": d.message()} },
		func(d *desk) rig.Args {
			message := d.message()
			d.post("/messages/"+message+"/withdraw", nil, nil)
			return rig.Args{"message": message}
		},
	},
	"get_note": {
		func(d *desk) rig.Args { return rig.Args{"note": sentNumber(d)} },
		func(d *desk) rig.Args { return rig.Args{"note": pendingNumber(d)} },
	},
	"get_image": {
		func(d *desk) rig.Args { d.sentNote(); return rig.Args{"image": d.latest("images", "id")} },
		func(d *desk) rig.Args { return rig.Args{"image": d.image(), "annotated": true} },
	},
	"get_file": {
		func(d *desk) rig.Args { return rig.Args{"file": d.file()} },
		func(d *desk) rig.Args {
			file := d.file()
			d.post("/messages/"+d.latest("messages", "id")+"/withdraw", nil, nil)
			return rig.Args{"file": file}
		},
	},
	"reply": {
		func(d *desk) rig.Args { return rig.Args{"note": sentNumber(d), "text": "Done"} },
		func(d *desk) rig.Args { return rig.Args{"note": pendingNumber(d), "text": "Done"} },
	},
	"add_step":     {arguments: func(*desk) rig.Args { return rig.Args{"title": "Tapped"} }},
	"ask_to_point": {arguments: func(*desk) rig.Args { return rig.Args{"question": "Which?", "timeout_seconds": 0} }},
	"propose_decision": {arguments: func(*desk) rig.Args {
		return rig.Args{"title": "Gap", "html": "<p>Card", "controls": []rig.Args{slider("Gap")}}
	}},
}

func TestEveryToolAgainstEveryCaller(t *testing.T) {
	t.Parallel()
	o := newOffice(t)
	var listed struct {
		Result struct{ Tools []struct{ Name string } }
	}
	rig.Check(t, json.Unmarshal([]byte(o.own.owner.Fetch(rpc(o.own.Origin, o.own.token, "tools/list", rig.Args{})).Body), &listed))
	for _, served := range listed.Result.Tools {
		if _, ok := tools[served.Name]; !ok {
			t.Errorf("Add a row to tools in e2e/torture/tools_test.go: %q: {arguments: a function that returns some that it accepts}", served.Name)
		}
	}
	for name, row := range tools {
		prepare := func(arguments rig.Args) attempt {
			request := toolCall("", "", name, arguments)
			return attempt{request.Method, request.URL.Path, request.Header, rig.Must(io.ReadAll(request.Body))}
		}
		arguments, agent := row.arguments(o.own), caller{token: o.own.token}
		a := prepare(arguments)
		for _, who := range o.callers {
			if who.token != o.own.token && who.token != o.other.token {
				o.harmless(name+" as "+who.name, func() rig.Answer { return o.try(a, o.own, who) }, http.StatusUnauthorized)
			}
		}
		o.harmless(name+" from the preview", func() rig.Answer { return o.try(a, o.own, agent, "Origin", o.preview) }, http.StatusForbidden)

		// Another task's agent works in its own task, wherever it says that it is.
		where := url.Values{"task": {o.own.id}, "session": {o.own.inbox()}, "folder": {o.own.Folder}}.Encode()
		revision := func() string { return o.own.db.value("SELECT revision FROM tasks WHERE id = ?", o.own.id) }
		before := revision()
		text, ok := toolText(o.try(a, o.own, caller{token: o.other.token}, "Proofpin-Where", where))
		if ok != (row.unsent == nil) || strings.Contains(text, o.own.words) || revision() != before {
			t.Errorf("%s as another task's agent: %s", name, text)
		}
		o.own.call(name, arguments)
		if row.unsent == nil {
			continue
		}
		if text, ok := toolText(o.try(prepare(row.unsent(o.own)), o.own, agent)); ok || strings.Contains(text, o.own.words) {
			t.Errorf("%s reached what was not sent: %s", name, text)
		}
	}
}
