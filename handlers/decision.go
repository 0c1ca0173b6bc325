package handlers

import "github.com/labstack/echo/v4"

func (h *Handler) decisionRoutes(*echo.Group) {}
