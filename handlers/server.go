// Package handlers is the people's door: routes, sign-in and live updates. It decodes, calls a use case, and encodes.
package handlers

import (
	"context"
	"net/http"

	"github.com/labstack/echo/v4"

	"github.com/proofpin/proofpin/app"
	"github.com/proofpin/proofpin/review"
	"github.com/proofpin/proofpin/views"
)

// Previews shows sources on origins of their own.
type Previews interface {
	Open(source review.Source) (port int, err error)
	Origin(source review.Source, chromeHost string) string
	Entrance(origin, pass, route string) string
	Close(sourceID string)
}

// Bundles shows the HTML that agents propose, on an origin with no credentials.
type Bundles interface {
	Origin(chromeHost string) (string, error)
	// Refusal says why no bundle can be shown, and is nil if they can.
	Refusal() error
}

// Config is what the door needs from the rest of Proofpin.
type Config struct {
	App      *app.App
	Previews Previews
	Bundles  Bundles
	MCP      http.Handler
	// KnownHost reports whether a request may name this host.
	KnownHost func(hostname string) bool
	// Origin is where the owner's browser reaches the chrome, and SharedOrigin where other devices do, if they can.
	Origin       string
	SharedOrigin func() string
	// Instance is part of each cookie's name.
	Instance string
	// Command starts `proofpin mcp` for this database.
	Command []string
	// Stopping ends the open streams, which a shutdown would otherwise wait for.
	Stopping context.Context
}

// Handler holds what the routes share.
type Handler struct {
	Config
	app   *app.App
	hub   *hub
	tuner *app.Tuner
	// Each noun registers, beside its routes, how it is shown after a change and what its tab holds.
	fragments map[review.ChangeKind]fragment
	tabs      map[string]tab
}

// New returns the chrome's server.
func New(config Config) *echo.Echo {
	h := &Handler{Config: config, app: config.App, fragments: map[review.ChangeKind]fragment{}, tabs: map[string]tab{}}
	h.hub = newHub(h.renderChanges)
	h.tuner = app.NewTuner(h.app)
	h.app.Listen(h.hub.announce)

	e := echo.New()
	e.HTTPErrorHandler = h.fail
	e.Use(recoverPanics, dropSilent, h.guard)
	h.routes(e)
	return e
}

func (h *Handler) routes(e *echo.Echo) {
	e.Any(views.MCPPath, echo.WrapHandler(h.MCP), h.refuseUnshownBundles)
	e.GET("/", toTasks)
	e.GET(views.Root, toTasks)
	e.GET(views.Root+"/", toTasks)
	e.GET(views.Root+"/static/:version/:name", staticFile, compress)
	e.GET("/healthz", h.health)
	e.GET(signInPath, h.signIn)
	languageRoutes(e)

	people := e.Group(views.Root, h.requireSignIn)
	people.GET("/events", h.events)
	people.POST("/open", h.openFolder, smallForm)
	people.GET("/find", h.findTask)
	people.GET("/tasks", h.showTasks)
	people.POST("/tasks", h.createTask, smallForm)

	task := people.Group("/tasks/:task")
	h.taskRoutes(task)
	h.sourceRoutes(task)
	h.noteRoutes(task)
	h.imageRoutes(task)
	h.frameRoutes(task)
	h.markRoutes(task)
	h.stepRoutes(task)
	h.sendRoutes(task)
	h.messageRoutes(task)
	h.sessionRoutes(task)
	h.activityRoutes(task)
	h.proofRoutes(task)
	h.requestRoutes(e, task)
	h.personRoutes(e, task)
	h.mediaRoutes(task)
	h.decisionRoutes(task)
}

func toTasks(c echo.Context) error {
	return c.Redirect(http.StatusSeeOther, views.TasksPath)
}

func (h *Handler) health(c echo.Context) error {
	if !h.app.Healthy(ctx(c)) {
		return c.String(http.StatusServiceUnavailable, "the database does not answer\n")
	}
	return c.String(http.StatusOK, "ok\n")
}
