package e2e

import (
	"fmt"
	"net"
	"net/http"
	"net/url"
	"strings"
	"testing"

	"github.com/mxschmitt/playwright-go"

	"github.com/proofpin/proofpin/e2e/rig"
)

func TestTenTabsStayLiveAndCanAllPost(t *testing.T) {
	t.Parallel()
	proofpin, first := reviewSample(t)
	tabs := []rig.Review{first}
	for range 9 {
		tabs = append(tabs, first.NewTab())
	}
	for i, tab := range tabs {
		tab.Send(fmt.Sprint("From tab ", i))
	}
	proofpin.Client().Note("First line\r\ndata: {}\r\rLast <b>line</b>")
	for _, tab := range tabs {
		tab.Count(tab.Locator(".exchange"), 10)
		rig.Check(t, rig.Expect.Locator(tab.Pending()).ToContainText("First line data: {} Last <b>line</b>"))
	}
}

func TestAStalledReaderHoldsUpNobody(t *testing.T) {
	t.Parallel()
	proofpin, page := reviewSample(t)
	client := proofpin.Client()
	request := rig.Must(http.NewRequest(http.MethodGet, proofpin.Origin+"/_proofpin/events", nil))
	for _, cookie := range client.Jar.Cookies(request.URL) {
		request.AddCookie(cookie)
	}
	stalled := rig.Must(net.Dial("tcp", request.Host))
	defer stalled.Close()
	rig.Check(t, stalled.(*net.TCPConn).SetReadBuffer(1024))
	rig.Check(t, request.Write(stalled))

	// These updates go to a task that the tab does not show, and are more than any socket's buffers hold.
	task := client.Task
	client.Task = proofpin.Origin + "/_proofpin/tasks"
	client.Task = proofpin.Origin + client.Submit("", url.Values{"title": {"Busy"}}, nil).Header.Get("HX-Redirect")
	id := client.Note("Start")
	for version := 1; version <= 150; version++ {
		comment := fmt.Sprint(version, strings.Repeat(" filler", 9000))
		client.Accept("/notes/"+id, url.Values{"version": {fmt.Sprint(version)}, "comment": {comment}}, nil)
	}
	client.Task = task
	client.Note("Still live")
	page.Sees("Still live")
}

func TestAReconnectResyncs(t *testing.T) {
	t.Parallel()
	proofpin, page := reviewSample(t)
	doomed := proofpin.Client().Note("Doomed")
	page.Count(page.Pending(), 1)
	proofpin.Server.Kill()
	page.Sees("Reconnecting…")

	// The changes are made through another port, where the tab cannot hear of them.
	address := strings.Replace(proofpin.Origin, "http://localhost", "127.0.0.1", 1)
	proofpin.Start("--listen", fmt.Sprint("127.0.0.1:", rig.FreePort()))
	client := proofpin.Client()
	client.Accept("/notes/"+doomed+"/delete", url.Values{"version": {"1"}}, nil)
	client.Send("Sent meanwhile", client.Note("Went out"))
	client.Note("Added meanwhile")
	proofpin.Server.Kill()
	proofpin.Start("--listen", address)

	page.Sees("Sent meanwhile")
	rig.Check(t, rig.Expect.Locator(page.Pending()).ToContainText([]string{"Added meanwhile"}))
	page.Count(page.Pending(), 1)
	rig.Check(t, rig.Expect.Locator(page.Locator("[data-offline]")).ToBeHidden())
	page.Note("h1", "The preview works on")
}

func TestStaleWritesFailAndKeepWhatWasTyped(t *testing.T) {
	t.Parallel()
	proofpin := rig.Serve(t, rig.Sample(t), "index.html")
	other := proofpin.Client()
	id := other.Note("Original")
	version := 0
	editElsewhere := func(comment string) {
		version++
		other.Accept("/notes/"+id, url.Values{"version": {fmt.Sprint(version)}, "comment": {comment}}, nil)
	}

	live := proofpin.Open(rig.Device{})
	live.Press("Edit note 1")
	rig.Check(t, live.Field("Comment").Fill("Mine"))
	rig.Check(t, live.Field("Message").Focus())
	editElsewhere("Theirs")
	rig.Check(t, rig.Expect.Locator(live.Pending().Locator(".comment")).ToHaveText("Theirs"))
	live.Press("Save")
	live.Sees("Note 1 was changed elsewhere")
	live.Sees("Theirs")
	live.Holds(live.Field("Comment"), "Mine")
	live.Press("Save")
	rig.Check(t, rig.Expect.Locator(live.Pending().Locator(".comment")).ToHaveText("Mine"))
	version++

	// This tab hears nothing, as if its stream were a moment behind.
	deaf := rig.NewPage(t, rig.Device{})
	rig.Check(t, deaf.AddInitScript(playwright.Script{Content: new("window.SharedWorker = class { port = {} }")}))
	stale := rig.Visit(t, deaf, proofpin.Link)
	editElsewhere("Before the delete")
	stale.Press("Delete note 1")
	stale.Sees("Note 1 was changed elsewhere")
	stale.Sees("Before the delete")
	editElsewhere("Before the Send")
	rig.Check(t, stale.Field("Message").Fill("Typed"))
	stale.Press("Send")
	stale.Sees("Before the Send")
	rig.Check(t, rig.Expect.Locator(stale.Locator("#composer")).ToContainText("Note 1 was changed elsewhere"))
	stale.Holds(stale.Field("Message"), "Typed")

	live.Press("Edit note 1")
	rig.Check(t, live.Field("Comment").Fill("Too late"))
	other.Note("Added after the snapshot")
	stale.Press("Send")
	rig.Check(t, rig.Expect.Locator(stale.Pending()).ToContainText([]string{"Added after the snapshot"}))
	rig.Lacks(t, proofpin.Run("wait"), "Added after the snapshot")
	live.Sees("Your text is now in the message box")
	live.Holds(live.Field("Message"), "Too late")
}

func TestEarlierMessagesLoadOnRequest(t *testing.T) {
	t.Parallel()
	proofpin := rig.Serve(t, rig.Sample(t), "index.html")
	client := proofpin.Client()
	for i := range 30 {
		client.Send(fmt.Sprint("Message ", i))
	}
	page := proofpin.Open(rig.Device{})
	proofpin.Run("wait")
	client.Send("The latest")
	page.Count(page.Locator(".exchange"), 25)
	rig.Check(t, page.Role("link", "Show earlier messages").Click())
	page.Count(page.Locator(".exchange"), 31)
	rig.Check(t, rig.Expect.Locator(page.Locator(".exchange").First()).ToContainText("Fetched"))
}

func TestALongPendingListLoadsAndIsSentWhole(t *testing.T) {
	t.Parallel()
	proofpin := rig.Serve(t, rig.Sample(t), "index.html")
	client := proofpin.Client()
	client.Send("Before the notes")
	proofpin.Run("wait")
	for i := range 30 {
		client.Note(fmt.Sprint("Remark ", i+1))
	}
	scripted := proofpin.Open(rig.Device{})
	scripted.Count(scripted.Locator("#pending > .note"), 30)
	scripted.Count(scripted.Locator(".exchange"), 1)
	scripted.Count(scripted.Locator(".earlier"), 0)

	plain := rig.NewPage(t, rig.Device{JavaScriptEnabled: new(false)})
	rig.Must(plain.Goto(proofpin.Link))
	rig.Check(t, rig.Expect.Locator(plain.Locator("#pending > .note")).ToHaveCount(12))
	rig.Check(t, plain.Locator("#composer .primary").Click())
	scripted.Count(scripted.Locator("#pending > li"), 0)
	rig.Contains(t, proofpin.Run("wait", "--after", "1"), "> Remark 1\n", "> Remark 18\n", "> Remark 30\n")
}
