package views

import (
	"slices"
	"testing"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/extension"
	"github.com/yuin/goldmark/v2/parser"
)

func FuzzExportedMarkdownStaysText(f *testing.F) {
	for _, seed := range []string{"# Title\n- item\n1. item\n===", "<img src=x> ![a](b) [c]: d", "a | b\n:--|--\n```\n    code", "*a* _b_ ~~c~~ \\* &amp;", "+ a\r---"} {
		f.Add(seed)
	}
	github := parser.New(parser.WithExtensions(extension.NewTableParser(), extension.NewStrikethroughParser()))
	f.Fuzz(func(t *testing.T, typed string) {
		source := inline(typed) + "\n\n" + quoted(typed)
		_ = ast.Walk(github.Parse([]byte(source)), func(node ast.Node, _ bool) (ast.WalkStatus, error) {
			if !slices.Contains([]ast.NodeKind{ast.KindDocument, ast.KindBlockquote, ast.KindParagraph, ast.KindText}, node.Kind()) {
				t.Fatalf("%q holds a %s", source, node.Kind())
			}
			return ast.WalkContinue, nil
		})
	})
}
