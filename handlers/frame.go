package handlers

import (
	"net/url"

	"github.com/labstack/echo/v4"

	"github.com/proofpin/proofpin/review"
	"github.com/proofpin/proofpin/views"
)

func (h *Handler) frameRoutes(*echo.Group) {}

func (h *Handler) pictures(echo.Context, review.Workspace, url.Values) (views.Pictures, error) {
	return views.Pictures{}, nil
}

func readMarkup(echo.Context) (review.Markup, error) {
	return review.Markup{}, nil
}
