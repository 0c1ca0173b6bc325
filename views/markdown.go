package views

import (
	"context"
	"io"
	"sync"

	"github.com/a-h/templ"
	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/extension"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/renderer/html"
	"github.com/yuin/goldmark/v2/text"
	"github.com/yuin/goldmark/v2/util"
)

// markdown renders an agent's text. HTML in it stays text, and a picture becomes a link, so nothing is loaded.
func markdown(written string) templ.Component {
	return templ.ComponentFunc(func(_ context.Context, w io.Writer) error {
		source := []byte(written)
		return markdownRenderer().Render(w, source, markdownParser().Parse(source))
	})
}

// markdownParser reads CommonMark without its two kinds of HTML, and with tables and struck text.
var markdownParser = sync.OnceValue(func() parser.Parser {
	return parser.New(
		parser.WithDefaultParsers(false),
		parser.WithBlockParsers(ranked(
			parser.NewSetextHeadingParser(), parser.NewThematicBreakParser(), parser.NewListParser(), parser.NewListItemParser(),
			parser.NewCodeBlockParser(), parser.NewATXHeadingParser(), parser.NewFencedCodeBlockParser(),
			parser.NewBlockquoteParser(), parser.NewParagraphParser(),
		)...),
		parser.WithInlineParsers(ranked(parser.NewCodeSpanParser(), parser.NewLinkParser(), parser.NewAutoLinkParser(), parser.NewEmphasisParser())...),
		parser.WithParagraphTransformers(ranked[parser.ParagraphTransformer](parser.LinkReferenceParagraphTransformer)...),
		parser.WithASTTransformers(ranked[parser.ASTTransformer](outwardLinks{})...),
		parser.WithExtensions(extension.NewStrikethroughParser(), extension.NewTableParser()),
	)
})

var markdownRenderer = sync.OnceValue(func() html.Renderer {
	return html.New(html.WithHardWraps(), html.WithExtensions(
		extension.NewStrikethroughHTMLRenderer(),
		// The default alignment is an inline style, which the CSP forbids.
		extension.NewTableHTMLRenderer(extension.WithTableCellAlignMethod(extension.TableCellAlignAttribute)),
	))
})

// ranked gives stages their priorities in the order given, a hundred apart as goldmark's own are.
func ranked[Stage any](stages ...Stage) (list []util.PrioritizedValue[Stage]) {
	for index, stage := range stages {
		list = append(list, util.Prioritized(stage, 100*(index+1)))
	}
	return list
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
		node.SetAttribute("target", text.NewMultiLineValue("_blank", text.IdentityDecoder))
		node.SetAttribute("rel", text.NewMultiLineValue("noreferrer", text.IdentityDecoder))
	}
}

func linkTo(image *ast.Image) *ast.Link {
	link := ast.NewLink(image.Destination)
	for image.HasChildren() {
		link.AppendChild(image.FirstChild())
	}
	if label, ok := link.LastChild().(*ast.Text); !link.HasChildren() || ok && link.ChildCount() == 1 && label.Value.IsEmpty() {
		link.AppendChild(ast.NewText(image.Destination))
	}
	image.Parent().ReplaceChild(image, link)
	return link
}
