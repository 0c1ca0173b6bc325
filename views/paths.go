package views

import (
	"net/url"
	"strings"

	"github.com/proofpin/proofpin/static"
)

// Root prefixes every page. Cookies ignore ports, so the sign-in cookie is kept to a path that no app uses.
const Root = "/_proofpin"

// MCPPath is the agents' endpoint. It is outside Root, so that it never sees a person's cookie.
const MCPPath = "/mcp"

// TasksPath is the task list.
const TasksPath = Root + "/tasks"

// TaskPath returns the address of a task, or of something in it.
func TaskPath(taskID string, parts ...string) string {
	var path strings.Builder
	path.WriteString(TasksPath + "/" + url.PathEscape(taskID))
	for _, part := range parts {
		path.WriteString("/" + url.PathEscape(part))
	}
	return path.String()
}

// taskView returns the address of a task's page with name, value pairs that choose what it shows.
func taskView(taskID string, pairs ...string) string {
	query := url.Values{}
	for i := 0; i+1 < len(pairs); i += 2 {
		query.Set(pairs[i], pairs[i+1])
	}
	return TaskPath(taskID) + "?" + query.Encode()
}

// StaticPath returns the address of a bundled file.
func StaticPath(name string) string {
	return Root + "/static/" + static.Version() + "/" + name
}
