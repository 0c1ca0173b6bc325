package handlers

import (
	"net"

	"github.com/labstack/echo/v4"
	"github.com/labstack/echo/v4/middleware"

	"github.com/proofpin/proofpin/static"
)

func staticFile(c echo.Context) error {
	if c.Param("version") == static.Version() {
		keepForEver(c)
	}
	return echo.StaticFileHandler(c.Param("name"), static.Files)(c)
}

func keepForEver(c echo.Context) {
	c.Response().Header().Set("Cache-Control", "private, max-age=31536000, immutable")
}

// compress gzips an answer unless it stays on this machine, where that takes longer than it saves.
var compress = middleware.GzipWithConfig(middleware.GzipConfig{
	MinLength: 1024,
	Skipper:   func(c echo.Context) bool { return net.ParseIP(c.RealIP()).IsLoopback() },
})
