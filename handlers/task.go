package handlers

import (
	"context"
	"math"
	"net/url"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"github.com/proofpin/proofpin/app"
	"github.com/proofpin/proofpin/review"
	"github.com/proofpin/proofpin/views"
)

func (h *Handler) taskRoutes(task *echo.Group) {
	task.GET("", h.showTask, compress)
	task.GET("/changes", h.showChanges, compress)
	task.GET("/tabs/:tab", h.showTab, compress)
	task.POST("/rename", h.renameTask, smallForm)
	task.POST("/delete", h.deleteTask, smallForm)
	h.fragments[review.TaskChanged] = h.taskUpdate
}

func (h *Handler) showTasks(c echo.Context) error {
	tasks, err := h.app.Tasks(ctx(c), actor(c))
	if err != nil {
		return err
	}
	return render(c, views.Tasks(tasks))
}

func (h *Handler) showTask(c echo.Context) error {
	return h.renderTask(c, c.QueryParams())
}

// firstPending is how many pending notes come with the page: more than the panel shows at once.
const firstPending = 12

// renderTask shows the review screen. The view chooses its source, route, session and page, or a note to jump to.
func (h *Handler) renderTask(c echo.Context, view url.Values) (err error) {
	page := views.TaskPage{Tab: views.NotesTab}
	taskID := c.Param("task")
	if page.Workspace, err = h.app.Workspace(ctx(c), actor(c), taskID); err != nil {
		return err
	}
	page.Session = page.Workspace.Session(view.Get("session"))
	shown := firstPending
	if view.Has("pending") || c.Get(refusalKey) != nil {
		shown = math.MaxInt
	}
	if page.PendingList, err = h.app.LatestPending(ctx(c), actor(c), taskID, shown); err != nil {
		return err
	}
	if len(page.PendingList.Earlier) > 0 && !view.Has("before") {
		page.Conversation, err = h.app.DeferredConversation(ctx(c), actor(c), page.Session)
	} else {
		page.Conversation, err = h.app.Conversation(ctx(c), actor(c), page.Session, number(view.Get("before")))
	}
	if err != nil {
		return err
	}
	if page.Requests, err = h.app.OpenRequests(ctx(c), actor(c), taskID); err != nil {
		return err
	}
	page.Connection = h.connection(c, page.Session)
	if contents, ok := h.tabs[view.Get("tab")]; ok {
		page.Tab = view.Get("tab")
		if page.TabContents, err = contents(c, page.Workspace, view); err != nil {
			return err
		}
	}
	if page.Pictures, err = h.pictures(c, page.Workspace, view); err != nil {
		return err
	}
	source, route := page.Source(view.Get("source")), view.Get("route")
	// A note that has gone, or whose source has, leaves the page as it would be without it.
	if note, err := h.app.Note(ctx(c), actor(c), taskID, view.Get("note")); err == nil {
		if own := page.Source(note.Anchor.Page.SourceID); own.Location == note.Anchor.Page.Location {
			source, route, page.Revealed = own, note.Anchor.Page.Route, note
		}
	}
	page.Preview = h.preview(c, source, route)
	return render(c, views.Task(page))
}

func (h *Handler) connection(c echo.Context, session review.Session) views.Connection {
	// Only the owner gets a token, and without one the page shows nothing of this.
	token, _ := h.app.SessionToken(actor(c), session)
	return views.Connection{Command: h.Command, Endpoint: c.Scheme() + "://" + c.Request().Host + views.MCPPath, Token: token}
}

func (h *Handler) createTask(c echo.Context) error {
	var draft review.TaskDraft
	if err := c.Bind(&draft); err != nil {
		return err
	}
	task, err := h.app.CreateTask(ctx(c), actor(c), draft)
	if err != nil {
		return err
	}
	return goTo(c, views.TaskPath(task.ID))
}

// openFolder is what `proofpin TARGET` asks of the server.
func (h *Handler) openFolder(c echo.Context) error {
	var draft review.TaskDraft
	if err := c.Bind(&draft); err != nil {
		return err
	}
	task, err := h.app.OpenFolder(ctx(c), actor(c), draft)
	if err != nil {
		return err
	}
	if task.ID == "" {
		return goTo(c, views.TasksPath)
	}
	return goTo(c, views.TaskPath(task.ID))
}

// findTask tells one of the owner's commands which task its folder has.
func (h *Handler) findTask(c echo.Context) error {
	task, err := h.app.TaskAt(ctx(c), actor(c), app.Whereabouts{Folder: c.QueryParam("folder"), TaskID: c.QueryParam("task")})
	if err != nil {
		return err
	}
	return goTo(c, views.TaskPath(task.ID))
}

func (h *Handler) renameTask(c echo.Context) error {
	if err := h.app.RenameTask(ctx(c), actor(c), c.Param("task"), c.FormValue("title")); err != nil {
		return err
	}
	return goTo(c, views.TasksPath)
}

func (h *Handler) deleteTask(c echo.Context) error {
	sources, err := h.app.DeleteTask(ctx(c), actor(c), c.Param("task"))
	if err != nil {
		return err
	}
	for _, source := range sources {
		h.Previews.Close(source.ID)
	}
	return goTo(c, views.TasksPath)
}

func (h *Handler) taskUpdate(ctx context.Context, actor review.Actor, taskID, _ string) (templ.Component, error) {
	workspace, err := h.app.Workspace(ctx, actor, taskID)
	return templ.Join(views.TaskUpdate(workspace), views.SessionsUpdate(workspace)), err
}
