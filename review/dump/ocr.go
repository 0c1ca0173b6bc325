package dump

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/proofpin/proofpin/review"
)

// Tesseract's levels. Those between them group words, and have no text of their own.
const (
	pageLevel = 1
	wordLevel = 5
)

var numberColumns = []string{"level", "left", "top", "width", "height", "conf"}

// OCR reads the words of Tesseract's TSV, in the pixels of the picture that it was given.
func OCR(file []byte) (scene review.Scene, err error) {
	if file, err = text(file); err != nil {
		return scene, err
	}
	var header []string
	line, pages := 0, 0
	// Tesseract quotes nothing, and a word can be a quotation mark, so this is no job for a CSV reader.
	for row := range strings.Lines(review.Typed(string(file))) {
		line++
		// Its own warnings come before the header when stderr is redirected too.
		if header == nil {
			header = headerIn(row)
			continue
		}
		if strings.TrimSpace(row) == "" {
			continue
		}
		level, word, err := readRow(header, row, line)
		switch {
		case err != nil:
			return scene, err
		case level == pageLevel:
			pages++
			scene.Width, scene.Height = word.Box().Width, word.Box().Height
		case level == wordLevel && word.Text != "":
			if scene.Elements = append(scene.Elements, word); len(scene.Elements) > review.MaxSceneElements {
				return scene, review.ErrSceneTooLarge
			}
		}
	}
	if header == nil {
		return scene, review.Fail(review.Invalid, "dump_not_tsv")
	}
	// Some versions write only the header for a picture without text.
	if pages > 1 || pages == 0 && len(scene.Elements) > 0 {
		return scene, review.Fail(review.Invalid, "dump_pages", "Pages", pages)
	}
	return scene, nil
}

func cells(row string) []string {
	cells := strings.Split(row, "\t")
	for i, cell := range cells {
		cells[i] = strings.TrimSpace(cell)
	}
	return cells
}

// headerIn returns the names of the columns, if the row has all that are needed.
func headerIn(row string) []string {
	names := cells(strings.ToLower(row))
	for _, name := range append(numberColumns, "text") {
		if !slices.Contains(names, name) {
			return nil
		}
	}
	return names
}

func readRow(header []string, row string, line int) (level float64, word review.SceneElement, _ error) {
	found := cells(row)
	// Editors trim the tab before an empty last column.
	if len(found) == len(header)-1 {
		found = append(found, "")
	}
	if len(found) != len(header) {
		return 0, word, review.Fail(review.Invalid, "dump_row_length", "Line", line, "Found", len(found), "Wanted", len(header))
	}
	values := make([]float64, len(numberColumns))
	for i, name := range numberColumns {
		cell, ok := found[slices.Index(header, name)], false
		if name == "conf" {
			// It is at most 100, so a comma can only be a locale's decimal point.
			cell = strings.Replace(cell, ",", ".", 1)
		}
		if values[i], ok = number(cell); !ok || name != "conf" && strings.Contains(cell, ".") {
			return 0, word, review.Fail(review.Invalid, "dump_row_invalid", "Line", line, "Column", name, "Value", fmt.Sprintf("%.40s", cell))
		}
	}
	word = review.SceneElement{Source: review.FromOCR, Type: "word", Text: found[slices.Index(header, "text")], Bounds: values[1:5]}
	if percent := values[5]; percent >= 0 {
		word.Confidence = new(math.Round(percent*100) / 1e4)
	}
	return values[0], word, nil
}
