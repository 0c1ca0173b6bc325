package preview

import (
	"context"
	"fmt"
	"html"
	"net/http"
	"time"

	"github.com/proofpin/proofpin/review"
)

const (
	playerScript = "player.js"
	// mediaPath is where a recording's or a video's own origin has its bytes.
	mediaPath = "/media"
	// rewindPath is the player on a live preview's origin, where it finds the app's fonts and images.
	rewindPath = ownPath + "rewind"
)

// player shows a stored recording or video.
type player struct {
	source review.Source
	config *Config
}

func (p player) serve(v *visit) {
	if v.r.URL.Path != mediaPath || v.navigation {
		reach := "img-src data: blob:; font-src data:; style-src 'unsafe-inline'; connect-src data: " + hostSource(v.origin) + mediaPath
		if p.source.Kind == review.SourceVideo {
			reach += "; media-src 'self'"
		}
		v.showPlayer(string(p.source.Kind), reach)
		return
	}
	media, content, err := p.config.Media(v.r.Context(), p.source)
	if err != nil {
		v.refuse(http.StatusNotFound, err)
		return
	}
	header := v.w.Header()
	header.Set("Content-Type", media.Type)
	header.Set("X-Content-Type-Options", "nosniff")
	header.Set("Cross-Origin-Resource-Policy", "same-origin")
	header.Set("Cache-Control", "private, no-cache")
	header.Set("ETag", `"`+media.Digest+`"`)
	http.ServeContent(v.w, v.r, "", time.Time{}, content)
}

func (player) settings() []setting                         { return nil }
func (player) awaitChange(context.Context, time.Time) bool { return false }
func (player) close()                                      {}

// showRewind plays what the chrome hands it. The last minute of this tab may load the fonts and images that the page
// has just loaded itself. A stored clip, which anyone who can edit may have made, gets only the app's own.
func (v *visit) showRewind() {
	from := "* data: blob:"
	if v.r.URL.Query().Has("stored") {
		from = "'self' data: blob:"
	}
	v.showPlayer("rewind", fmt.Sprintf("img-src %[1]s; font-src %[1]s; media-src %[1]s; connect-src %[1]s; style-src 'unsafe-inline' %[1]s", from))
}

// showPlayer writes the player's page. The replay's frame inherits its policy, and so loads only what reach allows.
func (v *visit) showPlayer(kind, reach string) {
	header := v.w.Header()
	header.Set("Content-Type", "text/html; charset=utf-8")
	header.Set("Cache-Control", "no-store")
	header.Set("Referrer-Policy", "no-referrer")
	header.Set("X-DNS-Prefetch-Control", "off")
	header.Set(policyHeader, "default-src 'none'; base-uri 'none'; form-action 'none'; script-src "+hostSource(v.origin)+ownPath+"; "+reach)
	v.allowFraming(header)
	_, _ = fmt.Fprintf(v.w, `<!doctype html><html data-kind="%s" data-chrome="%s" data-media="%s"><title>Proofpin</title><script type="module" src="%s"></script>`,
		kind, html.EscapeString(v.chromeOrigin()), mediaPath, assetURL(playerScript))
}
