package main

import (
	"encoding/xml"
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// sprite joins the Lucide icons that a list names into one SVG. As an image of its own, each icon would cost
// a browser a whole document.
func sprite(list, dist string) error {
	names, err := os.ReadFile(list)
	if err != nil {
		return err
	}
	var groups strings.Builder
	for name := range strings.FieldsSeq(string(names)) {
		file, err := os.ReadFile(filepath.Join(dist, "..", "..", "node_modules", "lucide-static", "icons", name+".svg"))
		if err != nil {
			return err
		}
		var icon struct {
			Shapes string `xml:",innerxml"`
		}
		if err := xml.Unmarshal(file, &icon); err != nil {
			return err
		}
		fmt.Fprintf(&groups, `<g id="icon-%s">%s</g>`, name, strings.Join(strings.Fields(icon.Shapes), " "))
	}
	return os.WriteFile(filepath.Join(dist, "icons.svg"), []byte(`<svg display="none">`+groups.String()+"</svg>"), 0o644)
}
