// Command release builds a static binary for each platform into dist/, each in an archive with its licences, and
// writes their checksums.
package main

import (
	"crypto/sha256"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

var everyPlatform = []string{"linux/amd64", "linux/arm64", "darwin/amd64", "darwin/arm64", "windows/amd64", "windows/arm64"}

func main() {
	if len(os.Args) < 2 {
		fmt.Fprintln(os.Stderr, "usage: release REPOSITORY [OS/ARCH...]")
		os.Exit(2)
	}
	platforms := os.Args[2:]
	if len(platforms) == 0 {
		platforms = everyPlatform
	}
	if err := release(os.Args[1], platforms); err != nil {
		fmt.Fprintln(os.Stderr, "release:", err)
		os.Exit(1)
	}
}

func release(repository string, platforms []string) error {
	if err := os.Chdir(repository); err != nil {
		return err
	}
	version, err := output(nil, "git", "describe", "--tags", "--always", "--dirty")
	if err != nil {
		return err
	}
	if err := os.RemoveAll("dist"); err != nil {
		return err
	}
	var checksums strings.Builder
	for _, platform := range platforms {
		name, archive, err := build(version, platform)
		if err != nil {
			return fmt.Errorf("%s: %w", platform, err)
		}
		if err := os.WriteFile(filepath.Join("dist", name), archive, 0o644); err != nil {
			return err
		}
		fmt.Fprintf(&checksums, "%x  %s\n", sha256.Sum256(archive), name)
		fmt.Println(filepath.Join("dist", name))
	}
	return os.WriteFile(filepath.Join("dist", "checksums.txt"), []byte(checksums.String()), 0o644)
}

// build returns the name and the bytes of one platform's archive.
func build(version, platform string) (name string, archive []byte, err error) {
	system, architecture, _ := strings.Cut(platform, "/")
	name = strings.Join([]string{"proofpin", version, system, architecture}, "_")
	folder := filepath.Join("dist", name)
	defer os.RemoveAll(folder)

	target := []string{"CGO_ENABLED=0", "GOOS=" + system, "GOARCH=" + architecture}
	flags := "-s -w -X main.releaseVersion=" + version
	if _, err := output(target, "go", "build", "-trimpath", "-ldflags", flags, "-o", folder+"/", "./cmd/proofpin"); err != nil {
		return "", nil, err
	}
	notices, err := thirdPartyLicences(target)
	if err != nil {
		return "", nil, err
	}
	own, err := os.ReadFile("LICENSE")
	if err != nil {
		return "", nil, err
	}
	for file, content := range map[string][]byte{"LICENSE": own, "THIRD_PARTY_LICENSES": notices} {
		if err := os.WriteFile(filepath.Join(folder, file), content, 0o644); err != nil {
			return "", nil, err
		}
	}
	if system == "windows" {
		archive, err = zipped(os.DirFS(folder))
		return name + ".zip", archive, err
	}
	archive, err = tarred(os.DirFS(folder))
	return name + ".tar.gz", archive, err
}

func output(environment []string, program string, args ...string) (string, error) {
	command := exec.Command(program, args...)
	command.Env, command.Stderr = append(os.Environ(), environment...), os.Stderr
	printed, err := command.Output()
	return strings.TrimSpace(string(printed)), err
}
