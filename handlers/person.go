package handlers

import (
	"cmp"
	"context"
	"net/http"
	"net/url"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"github.com/proofpin/proofpin/review"
	"github.com/proofpin/proofpin/views"
)

const linkKey = "link"

func (h *Handler) personRoutes(e *echo.Echo, task *echo.Group) {
	task.POST("/invitations", h.invite, smallForm)
	task.POST("/invitations/:invitation/delete", h.cancelInvitation, smallForm)
	task.POST("/people/:person/delete", h.removeMember, smallForm)
	h.tabs[views.PeopleTab] = h.peopleTab
	h.fragments[review.PeopleChanged] = h.peopleUpdate

	e.GET(views.JoinPath(":token"), h.showInvitation)
	e.POST(views.JoinPath(":token"), h.join, smallForm)
}

func (h *Handler) peopleTab(c echo.Context, workspace review.Workspace, _ url.Values) (templ.Component, error) {
	team, err := h.app.Team(ctx(c), actor(c), workspace.Task.ID)
	link, _ := c.Get(linkKey).(views.Link)
	return views.People(team, h.SharedOrigin() != "", link), err
}

func (h *Handler) peopleUpdate(ctx context.Context, actor review.Actor, taskID, _ string) (templ.Component, error) {
	if !actor.Can(review.Manage, taskID) {
		return templ.NopComponent, nil
	}
	team, err := h.app.Team(ctx, actor, taskID)
	return views.PeopleUpdate(team), err
}

// invite answers with the link itself, which is stored only as a hash and so cannot be shown later.
func (h *Handler) invite(c echo.Context) error {
	invitation := review.Invitation{TaskID: c.Param("task"), Role: review.Role(c.FormValue("role"))}
	token, err := h.app.Invite(ctx(c), actor(c), invitation)
	if err != nil {
		return err
	}
	link := views.Link{Role: invitation.Role, URL: cmp.Or(h.SharedOrigin(), h.Origin) + views.JoinPath(token)}
	switch {
	case fromCommand(c):
		return c.String(http.StatusOK, link.URL)
	case fromHtmx(c):
		return render(c, views.LinkUpdate(link))
	default:
		c.Set(linkKey, link)
		return h.renderTask(c, url.Values{"tab": {views.PeopleTab}})
	}
}

func (h *Handler) cancelInvitation(c echo.Context) error {
	if err := h.app.CancelInvitation(ctx(c), actor(c), c.Param("task"), c.Param("invitation")); err != nil {
		return err
	}
	return done(c)
}

func (h *Handler) removeMember(c echo.Context) error {
	if err := h.app.RemoveMember(ctx(c), actor(c), c.Param("task"), c.Param("person")); err != nil {
		return err
	}
	return done(c)
}

// showInvitation changes nothing, because chat programs fetch the links that people paste.
func (h *Handler) showInvitation(c echo.Context) error {
	invitation, task, err := h.app.Invited(ctx(c), c.Param("token"))
	if err != nil {
		return err
	}
	person, _ := h.signedIn(c)
	if person.Actor.IsOwner || person.Actor.RoleIn(task.ID) == invitation.Role {
		return c.Redirect(http.StatusSeeOther, views.TaskPath(task.ID))
	}
	return render(c, views.Join(c.Param("token"), invitation, task, person.Actor.Name))
}

func (h *Handler) join(c echo.Context) error {
	person, _ := h.signedIn(c)
	taskID, token, err := h.app.Join(ctx(c), person.Actor, c.Param("token"), c.FormValue("name"))
	if err != nil {
		return err
	}
	if token != "" {
		h.setSignInCookie(c, token)
	}
	return goTo(c, views.TaskPath(taskID))
}
