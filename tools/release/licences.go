package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

var licenceFile = regexp.MustCompile(`(?i)^(licen[cs]e|copying|notice|patents)`)

// dependency is code that ends up in the binary.
type dependency struct {
	folder string
	// declared is the licence that an npm package names. Some ship no text of it.
	declared string
}

// thirdPartyLicences returns the licence of Go, of each linked module and of each npm package that can be bundled.
func thirdPartyLicences(target []string) ([]byte, error) {
	dependencies, err := goModules(target)
	if err != nil {
		return nil, err
	}
	if err := addNpmPackages(dependencies); err != nil {
		return nil, err
	}
	var notices bytes.Buffer
	for _, name := range slices.Sorted(maps.Keys(dependencies)) {
		text, err := dependencies[name].licence()
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		fmt.Fprintf(&notices, "%s\n%s\n\n%s\n\n", name, strings.Repeat("=", len(name)), bytes.TrimSpace(text))
	}
	return notices.Bytes(), nil
}

func (d dependency) licence() (text []byte, _ error) {
	entries, err := os.ReadDir(d.folder)
	if err != nil {
		return nil, err
	}
	for _, entry := range entries {
		if !entry.IsDir() && licenceFile.MatchString(entry.Name()) {
			content, err := os.ReadFile(filepath.Join(d.folder, entry.Name()))
			if err != nil {
				return nil, err
			}
			text = append(append(text, content...), '\n')
		}
	}
	switch {
	case text != nil:
		return text, nil
	case d.declared != "":
		return []byte("Licensed under " + d.declared + "."), nil
	default:
		return nil, fmt.Errorf("no licence in %s", d.folder)
	}
}

func goModules(target []string) (map[string]dependency, error) {
	root, err := output(nil, "go", "env", "GOROOT")
	if err != nil {
		return nil, err
	}
	const format = "{{with .Module}}{{if not .Main}}{{.Path}} {{.Version}}\t{{.Dir}}{{end}}{{end}}"
	listed, err := output(target, "go", "list", "-deps", "-f", format, "./cmd/proofpin")
	modules := map[string]dependency{"Go": {folder: root}}
	for line := range strings.Lines(listed) {
		name, folder, _ := strings.Cut(strings.TrimSpace(line), "\t")
		modules[name] = dependency{folder: folder}
	}
	return modules, err
}

func addNpmPackages(dependencies map[string]dependency) error {
	text, err := os.ReadFile("package-lock.json")
	if err != nil {
		return err
	}
	var lock struct {
		Packages map[string]struct {
			Version, License string
			Dev, Optional    bool
		}
	}
	err = json.Unmarshal(text, &lock)
	for folder, locked := range lock.Packages {
		if folder != "" && !locked.Dev && !locked.Optional {
			dependencies[strings.TrimPrefix(folder, "node_modules/")+" "+locked.Version] = dependency{folder, locked.License}
		}
	}
	return err
}
