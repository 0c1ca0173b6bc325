package preview

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"mime"
	"net/http"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const (
	htmlSpace = " \t\n\f\r"
	utf8Mark  = "\xef\xbb\xbf"
	// maxToken bounds the memory for one tag, comment or inline script of the head. Past it, the rest is only copied.
	maxToken = 4 << 20
)

// injection adds a tag to a page. Every other byte stays as it was, except in a <meta> that holds a policy.
type injection struct {
	tag     string
	charset string // from the Content-Type header
	policy  func(string) string
}

func charsetOf(header http.Header) string {
	_, parameters, _ := mime.ParseMediaType(header.Get("Content-Type"))
	return strings.ToLower(parameters["charset"])
}

// copy writes each part of the page as soon as it has read it.
func (in injection) copy(w io.Writer, page io.Reader) error {
	source := bufio.NewReader(page)
	wide := wideEncoding(source, in.charset)
	if wide == nil {
		return in.copyASCII(w, source)
	}
	encoder := transform.NewWriter(w, wide.NewEncoder())
	return errors.Join(in.copyASCII(encoder, bufio.NewReader(wide.NewDecoder().Reader(source))), encoder.Close())
}

// wideEncoding returns UTF-16 for a page in it. In all other encodings of the web, markup is ASCII.
func wideEncoding(source *bufio.Reader, charset string) encoding.Encoding {
	start, _ := source.Peek(2)
	switch mark := string(start); {
	case mark == utf8Mark[:2]:
		return nil
	case mark == "\xfe\xff", mark != "\xff\xfe" && charset == "utf-16be":
		return unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	case mark == "\xff\xfe", charset == "utf-16", charset == "utf-16le":
		return unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	}
	return nil
}

func (in injection) copyASCII(w io.Writer, source *bufio.Reader) error {
	head := &headScanner{injection: in, source: source, out: bufio.NewWriter(w)}
	if start, _ := source.Peek(len(utf8Mark)); string(start) == utf8Mark {
		_, _ = io.CopyN(head.out, source, int64(len(utf8Mark)))
	}
	if err := head.scan(); err != nil {
		return err
	}
	_, err := source.WriteTo(w)
	return err
}

// headScanner reads a page up to its body. Errors in writing stay in out until its next Flush.
type headScanner struct {
	injection
	source *bufio.Reader
	out    *bufio.Writer
	// held is what the tokenizer has read and not yet returned. The first written bytes of it are in out already.
	held     []byte
	written  int
	inText   bool // inside a script, style or title
	injected bool
	stop     error // why the tokenizer gets no more, which leaves its token unfinished
}

var (
	errBodyText = errors.New("the body starts with text")
	errTooLong  = errors.New("a token is too long to hold")
)

// Read feeds the tokenizer, and first writes all that it can, since the page may pause here.
func (h *headScanner) Read(p []byte) (n int, err error) {
	if h.inText {
		h.pass(len(h.held))
	}
	switch rest := bytes.TrimLeft(h.held, htmlSpace); {
	case len(h.held) > maxToken:
		h.stop = errTooLong
	case !h.inText && len(rest) > 0 && rest[0] != '<':
		h.stop = errBodyText // the tokenizer would wait for the end of the text
	default:
		h.stop = h.out.Flush()
	}
	if h.stop == nil {
		// Unlike Read, Peek never gives bytes and an error at once.
		if _, h.stop = h.source.Peek(1); h.stop == nil {
			n, _ = h.source.Read(p)
		}
	}
	h.held = append(h.held, p[:n]...)
	return n, h.stop
}

func (h *headScanner) pass(upTo int) {
	if upTo > h.written {
		_, _ = h.out.Write(h.held[h.written:upTo])
		h.written = upTo
	}
}

func (h *headScanner) inject() {
	if !h.injected {
		_, _ = h.out.WriteString(h.tag)
		h.injected = true
	}
}

func (h *headScanner) scan() error {
	tokens := html.NewTokenizer(h)
	for inHead := true; inHead; {
		kind := tokens.Next()
		if h.stop != nil {
			break
		}
		size := len(tokens.Raw())
		inHead = h.take(kind, tokens, size)
		h.pass(size)
		h.held, h.written = h.held[size:], h.written-size
	}
	// The doctype may still follow a comment that is too long to hold.
	if !errors.Is(h.stop, errTooLong) || !bytes.HasPrefix(h.held, []byte("<!")) {
		h.inject()
	}
	h.pass(len(h.held))
	if errors.Is(h.stop, io.EOF) || errors.Is(h.stop, errBodyText) || errors.Is(h.stop, errTooLong) {
		h.stop = nil
	}
	return errors.Join(h.stop, h.out.Flush())
}

// take injects the tag if it belongs before this token, and reports whether the head goes on.
func (h *headScanner) take(kind html.TokenType, tokens *html.Tokenizer, size int) bool {
	wasInText := h.inText
	h.inText = false
	switch kind {
	case html.CommentToken, html.DoctypeToken:
		return true
	case html.TextToken:
		if wasInText || len(bytes.Trim(h.held[:size], htmlSpace)) == 0 {
			return true
		}
		h.inject()
		return false
	case html.EndTagToken:
		h.inject()
		return true
	}
	switch token := tokens.Token(); token.Data {
	case "html", "head":
		return true
	case "meta":
		h.takeMeta(token, size)
		return true
	case "script", "style", "title", "noscript":
		h.inject()
		h.inText = true
		return true
	case "link", "base":
		h.inject()
		return true
	}
	h.inject()
	return false
}

// takeMeta lets other <meta> tags go first, so that a charset stays within the bytes that browsers search for it.
func (h *headScanner) takeMeta(token html.Token, size int) {
	var content *string
	isPolicy := false
	for i, attribute := range token.Attr {
		if attribute.Key == "content" && content == nil {
			content = &token.Attr[i].Val
		}
		isPolicy = isPolicy || attribute.Key == "http-equiv" && strings.EqualFold(attribute.Val, policyHeader)
	}
	if !isPolicy || content == nil {
		return
	}
	h.inject()
	if loosened := h.policy(*content); loosened != *content {
		*content = loosened
		_, _ = h.out.WriteString(token.String())
		h.written = size
	}
}
