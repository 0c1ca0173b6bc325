package views

import (
	"strings"
	"testing"
)

func TestAgentMarkdownLoadsAndRunsNothing(t *testing.T) {
	for source, c := range map[string]struct{ required, forbidden string }{
		"**bold** and `code`":                {"<strong>bold</strong> and <code>code</code>", "**"},
		"- a\n- ~~b~~\n\n> c\nd":             {"<li><del>b</del></li>\n</ul>\n<blockquote>\n<p>c<br>\nd</p>", "~~"},
		"a | b\n:-|-:\n1 | 2":                {`<td align="right">2</td>`, "style="},
		"# a\n```\n<b>\n```\n[c]\n\n[c]: /d": {"</h1>\n<pre><code>&lt;b&gt;\n</code></pre>\n<p><a href=\"/d\"", "<b>"},
		"[x](java&#115;cript:alert(1))":      {">x</a>", "cript:"},
		"<script>alert(1)</script>":          {"&lt;script&gt;alert(1)", "<script"},
		"a <img src=x onerror=alert(1)> b":   {"&lt;img src=x", "<img"},
		"![chart](https://example.com/a)":    {`<a href="https://example.com/a" target="_blank" rel="noreferrer">chart</a>`, "<img"},
		"![](https://example.com/<b>)":       {"&lt;b&gt;</a>", "<b>"},
		"[x](javascript:alert(1))":           {">x</a>", "javascript:"},
		"<javascript:alert(1)>":              {"</a>", `href="javascript:`},
		`<hx-partial hx-target="#pending">`:  {"&lt;hx-partial", "<hx-"},
	} {
		var html strings.Builder
		if err := markdown(source).Render(t.Context(), &html); err != nil {
			t.Fatal(err)
		}
		if !strings.Contains(html.String(), c.required) || strings.Contains(html.String(), c.forbidden) {
			t.Errorf("%s gave %s", source, &html)
		}
	}
}
