package views

import (
	"context"
	"io"
	"sync"

	"github.com/a-h/templ"
	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/renderer/html"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// markdown renders an agent's text. HTML in it stays text, and a picture becomes a link, so nothing is loaded.
func markdown(source string) templ.Component {
	return templ.ComponentFunc(func(_ context.Context, w io.Writer) error {
		return converter().Convert([]byte(source), w)
	})
}

var converter = sync.OnceValue(func() goldmark.Markdown {
	return goldmark.New(
		goldmark.WithParser(parser.NewParser(
			parser.WithBlockParsers(without(parser.DefaultBlockParsers(), parser.NewHTMLBlockParser())...),
			parser.WithInlineParsers(without(parser.DefaultInlineParsers(), parser.NewRawHTMLParser())...),
			parser.WithParagraphTransformers(parser.DefaultParagraphTransformers()...),
			parser.WithASTTransformers(util.Prioritized(outwardLinks{}, 0)),
		)),
		// The default alignment is an inline style, which the CSP forbids.
		goldmark.WithExtensions(extension.Strikethrough, extension.NewTable(extension.WithTableCellAlignMethod(extension.TableCellAlignAttribute))),
		goldmark.WithRendererOptions(html.WithHardWraps()),
	)
})

func without(parsers []util.PrioritizedValue, unwanted any) (kept []util.PrioritizedValue) {
	for _, candidate := range parsers {
		if candidate.Value != unwanted {
			kept = append(kept, candidate)
		}
	}
	return kept
}

// outwardLinks turns pictures into links, and opens every link in a new tab.
type outwardLinks struct{}

func (outwardLinks) Transform(document *ast.Document, _ text.Reader, _ parser.Context) {
	var found []ast.Node
	_ = ast.Walk(document, func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if kind := node.Kind(); entering && (kind == ast.KindImage || kind == ast.KindLink || kind == ast.KindAutoLink) {
			found = append(found, node)
		}
		return ast.WalkContinue, nil
	})
	for _, node := range found {
		if image, ok := node.(*ast.Image); ok {
			node = linkTo(image)
		}
		node.SetAttributeString("target", "_blank")
		node.SetAttributeString("rel", "noreferrer")
	}
}

func linkTo(image *ast.Image) *ast.Link {
	link := ast.NewLink()
	link.Destination = image.Destination
	for image.HasChildren() {
		link.AppendChild(link, image.FirstChild())
	}
	if !link.HasChildren() {
		link.AppendChild(link, ast.NewString(image.Destination))
	}
	image.Parent().ReplaceChild(image.Parent(), image, link)
	return link
}
