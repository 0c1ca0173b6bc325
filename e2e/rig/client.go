package rig

import (
	"bytes"
	"crypto/rand"
	"html"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"io"
	"mime/multipart"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"regexp"
	"strings"
	"testing"
	"time"
)

// Client is a signed-in person who sends Proofpin's forms without a browser.
type Client struct {
	t testing.TB
	*http.Client
	// Task is the address of the page that the sign-in link led to.
	Task string
}

// Answer is a response, read to its end.
type Answer struct {
	Status int
	Header http.Header
	Body   string
}

// Client signs in with the link.
func (p *Proofpin) Client() *Client {
	p.t.Helper()
	client := &Client{t: p.t, Client: &http.Client{Jar: Must(cookiejar.New(nil)), Transport: &http.Transport{ExpectContinueTimeout: time.Minute}}}
	p.t.Cleanup(client.CloseIdleConnections)
	response, err := client.Get(p.Link)
	Check(p.t, err)
	defer response.Body.Close()
	client.Task = response.Request.URL.String()
	return client
}

// Fetch sends a request, and reads the answer.
func (c *Client) Fetch(request *http.Request) Answer {
	c.t.Helper()
	response, err := c.Do(request)
	Check(c.t, err)
	defer response.Body.Close()
	return Answer{Status: response.StatusCode, Header: response.Header, Body: string(Must(io.ReadAll(response.Body)))}
}

// Page reads a path under the task.
func (c *Client) Page(path string) Answer {
	c.t.Helper()
	return c.Fetch(Must(http.NewRequest(http.MethodGet, c.Task+path, nil)))
}

// FormRequest prepares a form for a path under the task, as htmx sends it.
func (c *Client) FormRequest(path string, fields url.Values, files map[string][]byte) *http.Request {
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	for name, values := range fields {
		for _, value := range values {
			_ = form.WriteField(name, value)
		}
	}
	for name, content := range files {
		_, _ = Must(form.CreateFormFile(name, name)).Write(content)
	}
	_ = form.Close()
	request := Must(http.NewRequest(http.MethodPost, c.Task+path, &body))
	request.Header.Set("Content-Type", form.FormDataContentType())
	request.Header.Set("HX-Request", "true")
	return request
}

// Submit sends a form to a path under the task.
func (c *Client) Submit(path string, fields url.Values, files map[string][]byte) Answer {
	c.t.Helper()
	return c.Fetch(c.FormRequest(path, fields, files))
}

// Accept sends a form that must be accepted.
func (c *Client) Accept(path string, fields url.Values, files map[string][]byte) {
	c.t.Helper()
	if answer := c.Submit(path, fields, files); answer.Status != http.StatusNoContent {
		c.t.Fatalf("%s answered %d: %s", path, answer.Status, answer.Body)
	}
}

// Anchor is that of a typical note on a heading.
const Anchor = `{"kind":"element","page":{"route":"/index.html","title":"Plans","viewport":{"width":990,"height":720},"density":1},
	"bounds":{"x":66,"y":116,"width":860,"height":46},"clip":{"x":50,"y":100,"width":892,"height":78},
	"elements":[{"source":"dom","tag":"h1","label":"h1","selector":"main > h1","role":"heading","name":"Plants that arrive alive",
	"text":"Plants that arrive alive","html":"<h1>Plants that arrive alive</h1>","styles":{"font-size":"42px","color":"#1d2420"},
	"bounds":{"x":66,"y":116,"width":860,"height":46}}]}`

// NoteFields returns the fields of a new note.
func NoteFields(comment string) url.Values {
	return url.Values{"key": {rand.Text()}, "comment": {comment}, "anchor": {Anchor}}
}

// Note saves a note with a small picture, and returns its ID.
func (c *Client) Note(comment string) string {
	c.t.Helper()
	fields := NoteFields(comment)
	c.Accept("/notes", fields, map[string][]byte{"picture": PNG(120, 40)})
	return fields.Get("key")
}

// Send sends typed text, and the first version of each note.
func (c *Client) Send(text string, noteIDs ...string) {
	c.t.Helper()
	fields := url.Values{"key": {rand.Text()}, "text": {text}}
	for _, id := range noteIDs {
		fields.Add("note", id+":1")
	}
	c.Accept("/messages", fields, nil)
}

// Find returns what the first group of a pattern matches in the task's page, with nothing left to load later.
func (c *Client) Find(pattern string) string {
	c.t.Helper()
	match := regexp.MustCompile(pattern).FindStringSubmatch(c.Page("?pending=all").Body)
	if match == nil {
		c.t.Fatalf("the page does not match %s", pattern)
	}
	return html.UnescapeString(match[1])
}

// PNG returns a picture of one colour.
func PNG(width, height int) []byte {
	picture := image.NewRGBA(image.Rect(0, 0, width, height))
	draw.Draw(picture, picture.Rect, image.NewUniform(color.RGBA{R: 31, G: 111, B: 84, A: 255}), image.Point{}, draw.Src)
	var encoded bytes.Buffer
	_ = png.Encode(&encoded, picture)
	return encoded.Bytes()
}

// Contains fails the test unless text holds each part.
func Contains(t testing.TB, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Fatalf("missing %q in:\n%.4000s", part, text)
		}
	}
}

// Lacks fails the test if text holds any part.
func Lacks(t testing.TB, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if strings.Contains(text, part) {
			t.Fatalf("found %q in:\n%.4000s", part, text)
		}
	}
}
