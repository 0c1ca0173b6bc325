package preview

import (
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"golang.org/x/net/html"
	"golang.org/x/text/encoding/unicode"
)

const testTag = `<script id="bridge"></script>`

func injected(page io.Reader) string {
	var out strings.Builder
	in := injection{tag: testTag, policy: func(text string) string { return strings.ReplaceAll(text, "strict", "loose") }}
	if err := in.copy(&out, page); err != nil {
		panic(err)
	}
	return out.String()
}

// In each page, the bar shows where the tag belongs.
var placements = []string{
	"|",
	"|just text",
	"|<p>no head",
	"<!doctype html>|",
	"<!doctype html>\n|<title>a <b></title>",
	utf8Mark + "<!DOCTYPE HTML>\r\n<HTML LANG=en>\r\n<HEAD>\r\n|<SCRIPT>app()</SCRIPT>",
	"<!-- <head> --><!doctype html><html data-a='<head>'><head>|</head>",
	"<?xml version='1.0'?>\n<!DOCTYPE html><html xmlns='http://www.w3.org/1999/xhtml'><head>|<title/>",
	"<!doctype html><html>|<header>a</header>",
	"<!doctype html><meta charset=shift_jis>|<title>\x93\xfa\x96\x7b</title>",
	"<meta charset=windows-1252>|<body>caf\xe9\x00",
	"<!doctype html>|<base href=//cdn.test>",
	"<!doctype html>|<!-- never ends",
	"<!doctype html>|<html lang='never ends",
	"|<script>'<meta http-equiv=content-security-policy content=strict>'</script>",
}

func TestTagPlacement(t *testing.T) {
	for _, want := range placements {
		page := strings.Replace(want, "|", "", 1)
		want = strings.Replace(want, "|", testTag, 1)
		equal(t, injected(strings.NewReader(page)), want)
		equal(t, injected(iotest.OneByteReader(strings.NewReader(page))), want)
	}
}

func TestUTF16PagesStayUTF16(t *testing.T) {
	for _, order := range []unicode.Endianness{unicode.LittleEndian, unicode.BigEndian} {
		encoder := unicode.UTF16(order, unicode.UseBOM).NewEncoder()
		page := must(encoder.String("<!doctype html><p>é𝄞"))
		equal(t, injected(strings.NewReader(page)), must(encoder.String("<!doctype html>"+testTag+"<p>é𝄞")))
	}
}

func TestMetaPoliciesAreLoosened(t *testing.T) {
	const before = "<head><title>a</title><script>1<2</script>"
	got := injected(strings.NewReader(before + `<META HTTP-EQUIV=Content-Security-Policy CONTENT="strict"><p>`))
	equal(t, strings.Replace(got, testTag, "", 1), before+`<meta http-equiv="Content-Security-Policy" content="loose"><p>`)
}

func TestHugeTokensPassThrough(t *testing.T) {
	filler := strings.Repeat("a", 2*maxToken)
	for _, want := range []string{"<head>|<script>" + filler + "</script>", "|<img src=" + filler + ">", "<!--" + filler + "--><!doctype html>"} {
		got := injected(strings.NewReader(strings.Replace(want, "|", "", 1)))
		equal(t, got == strings.Replace(want, "|", testTag, 1), true)
	}
}

// outline returns whether a page has a doctype, and the id of its first script.
func outline(page string) (doctype bool, firstScript string) {
	root, err := html.Parse(strings.NewReader(strings.TrimPrefix(page, utf8Mark)))
	if err != nil {
		return false, "bridge" // nested too deeply for this parser
	}
	for node := range root.Descendants() {
		doctype = doctype || node.Type == html.DoctypeNode
		if node.Type == html.ElementNode && node.Data == "script" {
			if len(node.Attr) > 0 {
				firstScript = node.Attr[0].Val
			}
			break
		}
	}
	return doctype, firstScript
}

func FuzzInject(f *testing.F) {
	for _, page := range placements {
		f.Add(strings.Replace(page, "|", "", 1))
	}
	f.Fuzz(func(t *testing.T, page string) {
		got := injected(strings.NewReader(page))
		if strings.Contains(page, testTag) || strings.HasPrefix(page, "\xff\xfe") || strings.HasPrefix(page, "\xfe\xff") {
			return
		}
		if !strings.Contains(page, "strict") {
			equal(t, strings.Replace(got, testTag, "", 1), page)
		}
		equal(t, strings.Count(got, testTag), 1)
		equal(t, injected(iotest.OneByteReader(strings.NewReader(page))), got)
		hadDoctype, _ := outline(page)
		hasDoctype, first := outline(got)
		equal(t, first, "bridge")
		endsInDoctype := !strings.HasSuffix(page, ">")
		equal(t, hasDoctype || !hadDoctype || endsInDoctype, true)
	})
}
