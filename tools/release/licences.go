package main

import (
	"bytes"
	_ "embed"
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

// rrwebLicence is from rrweb's repository, since its npm packages leave it out.
//
//go:embed rrweb-LICENSE.txt
var rrwebLicence []byte

var rrwebPackage = regexp.MustCompile(`node_modules/(@rrweb/\w+|rrweb|rrweb-snapshot|rrdom)$`)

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
		text, err := licenceIn(dependencies[name])
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		fmt.Fprintf(&notices, "%s\n%s\n\n%s\n\n", name, strings.Repeat("=", len(name)), bytes.TrimSpace(text))
	}
	return notices.Bytes(), nil
}

func licenceIn(folder string) (text []byte, _ error) {
	entries, err := os.ReadDir(folder)
	if err != nil {
		return nil, err
	}
	for _, entry := range entries {
		if !entry.IsDir() && licenceFile.MatchString(entry.Name()) {
			content, err := os.ReadFile(filepath.Join(folder, entry.Name()))
			if err != nil {
				return nil, err
			}
			text = append(append(text, content...), '\n')
		}
	}
	switch {
	case text != nil:
		return text, nil
	case rrwebPackage.MatchString(folder):
		return rrwebLicence, nil
	default:
		return nil, fmt.Errorf("no licence in %s", folder)
	}
}

// goModules returns the folder of each by its name and version.
func goModules(target []string) (map[string]string, error) {
	root, err := output(nil, "go", "env", "GOROOT")
	if err != nil {
		return nil, err
	}
	const format = "{{with .Module}}{{if not .Main}}{{.Path}} {{.Version}}\t{{.Dir}}{{end}}{{end}}"
	listed, err := output(target, "go", "list", "-deps", "-f", format, "./cmd/proofpin")
	modules := map[string]string{"Go": root}
	for line := range strings.Lines(listed) {
		name, folder, _ := strings.Cut(strings.TrimSpace(line), "\t")
		modules[name] = folder
	}
	return modules, err
}

func addNpmPackages(dependencies map[string]string) error {
	text, err := os.ReadFile("package-lock.json")
	if err != nil {
		return err
	}
	var lock struct {
		Packages map[string]struct {
			Version       string
			Dev, Optional bool
		}
	}
	err = json.Unmarshal(text, &lock)
	for folder, locked := range lock.Packages {
		if folder != "" && !locked.Dev && !locked.Optional {
			dependencies[strings.TrimPrefix(folder, "node_modules/")+" "+locked.Version] = folder
		}
	}
	return err
}
