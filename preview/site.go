package preview

import (
	"context"
	"net"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/coder/websocket"

	"github.com/proofpin/proofpin/review"
)

// The paths that Proofpin keeps for itself on a preview's origin.
const (
	ownPath      = "/__proofpin/"
	entrancePath = ownPath + "enter"
	changesPath  = ownPath + "changes"
	relaysPath   = ownPath + "relays"
	leavePath    = ownPath + "leave"
	injectPath   = ownPath + "inject"
)

var errSignedOut = review.Fail(review.Unauthenticated, "preview_signed_out")

// site is the door of one source's origin.
type site struct {
	server   *Server
	taskID   string
	content  content
	port     int
	listener net.Listener
	http     *http.Server
	lifetime context.Context
	end      context.CancelFunc
}

func (s *site) close() {
	s.end()
	if s.http != nil {
		_ = s.http.Close()
		_ = s.listener.Close() // Serve may not have started yet
	}
	s.content.close()
}

func (s *site) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	v := s.server.newVisit(w, r)
	if s.server.public == nil && !s.server.config.KnownHost(v.hostname) {
		v.refuse(http.StatusForbidden, review.Fail(review.Forbidden, "preview_host", "Host", r.Host))
		return
	}
	if r.URL.Path == entrancePath {
		s.enter(v)
		return
	}
	access, ok := s.admit(r)
	if !ok {
		v.refuse(http.StatusUnauthorized, errSignedOut)
		return
	}
	ctx, cancel := context.WithCancel(context.WithValue(r.Context(), visitKey{}, v))
	defer cancel()
	defer context.AfterFunc(access, cancel)()
	defer context.AfterFunc(s.lifetime, cancel)()
	v.r = r.WithContext(ctx)

	switch path := r.URL.Path; {
	case !strings.HasPrefix(path, ownPath), path == relaysPath:
		s.content.serve(v)
	case path == changesPath:
		s.announceChange(v)
	case path == rewindPath:
		v.showRewind()
	case path == leavePath:
		v.leave()
	case path == injectPath:
		s.injectForWorker(v)
	default:
		serveAsset(v)
	}
}

// admit tries every cookie of that name, since a page can shadow the real one with a longer path.
func (s *site) admit(r *http.Request) (context.Context, bool) {
	for _, cookie := range r.CookiesNamed(s.server.config.PassCookie) {
		if access, ok := s.server.config.Admit(cookie.Value, s.taskID); ok {
			return access, true
		}
	}
	return nil, false
}

func (s *site) enter(v *visit) {
	query := v.r.URL.Query()
	if _, ok := s.server.config.Admit(query.Get("pass"), s.taskID); !ok {
		v.refuse(http.StatusUnauthorized, errSignedOut)
		return
	}
	// Not Strict, because a sign-in on another site comes back by a top-level navigation.
	cookie := &http.Cookie{Name: s.server.config.PassCookie, Value: query.Get("pass"), Path: "/", HttpOnly: true, SameSite: http.SameSiteLaxMode}
	if v.encrypted() {
		// The preview domain may be another site than the chrome's, where frames keep only partitioned cookies.
		cookie.Secure, cookie.Partitioned, cookie.SameSite = true, true, http.SameSiteNoneMode
	}
	http.SetCookie(v.w, cookie)
	v.w.Header().Set("Cache-Control", "no-store")
	// The app sees a first visit, with no referrer. Starting with the origin keeps any route on it.
	v.w.Header().Set("Referrer-Policy", "no-referrer")
	v.w.Header().Set("Location", v.origin+"/"+strings.TrimPrefix(query.Get("route"), "/"))
	v.w.WriteHeader(http.StatusSeeOther)
}

// announceChange tells a page when to reload. WebSockets do not count towards a browser's six connections a host.
func (s *site) announceChange(v *visit) {
	since, _ := strconv.ParseInt(v.r.URL.Query().Get("since"), 10, 64)
	socket, err := websocket.Accept(v.w, v.r, nil)
	if err != nil {
		return
	}
	defer func() { _ = socket.CloseNow() }()
	ctx := socket.CloseRead(v.r.Context())
	if s.content.awaitChange(ctx, time.UnixMicro(since)) {
		_ = socket.Write(ctx, websocket.MessageText, []byte("reload"))
		_ = socket.Close(websocket.StatusNormalClosure, "")
	}
}

// reloadOnChange is the setting that makes a page listen to announceChange.
func reloadOnChange() setting {
	return setting{"since", strconv.FormatInt(time.Now().UnixMicro(), 10)}
}
