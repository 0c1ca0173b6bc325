package app

import (
	"errors"
	"io"
	"io/fs"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/proofpin/proofpin/review"
)

// locate turns a typed target into a source. Its route is empty unless the target names one.
func locate(typed, base string) (review.Source, error) {
	// "docs" may be a folder or a host: what exists wins. A bare number is always a port.
	if _, err := strconv.Atoi(typed); err != nil && strings.TrimSpace(typed) != "" {
		if _, err := os.Stat(absolute(typed, base)); err == nil {
			return fileSource(absolute(typed, base))
		}
	}
	target, err := review.ParseTarget(typed)
	if err != nil {
		return review.Source{}, err
	}
	if target.Path != "" {
		return fileSource(absolute(target.Path, base))
	}
	source := review.Source{Kind: review.SourceServer, Location: target.Origin}
	if target.Route != "/" {
		source.Route = target.Route
	}
	return source, nil
}

func fileSource(path string) (review.Source, error) {
	path, info, err := resolve(path)
	if err != nil {
		return review.Source{}, err
	}
	if info.IsDir() {
		return review.Source{Kind: review.SourceFolder, Location: path}, nil
	}
	if kind := review.MediaKind(path); kind != "" && info.Mode().IsRegular() {
		return review.Source{Kind: kind, Location: path}, nil
	}
	switch strings.ToLower(filepath.Ext(path)) {
	case ".html", ".htm":
		route := "/" + url.PathEscape(filepath.Base(path))
		return review.Source{Kind: review.SourceFolder, Location: filepath.Dir(path), Route: route}, nil
	default:
		return readImageSource(path, info)
	}
}

// readImageSource reads a picture, which is reviewed as it is now.
func readImageSource(path string, info fs.FileInfo) (review.Source, error) {
	unknown := review.Fail(review.Invalid, "file_kind", "Path", path)
	if !info.Mode().IsRegular() {
		return review.Source{}, unknown
	}
	file, err := os.Open(path)
	if err != nil {
		return review.Source{}, review.Fail(review.Invalid, "file_unreadable", "Cause", err)
	}
	defer file.Close()
	content, err := io.ReadAll(io.LimitReader(file, int64(review.MaxImage)+1))
	if err != nil {
		return review.Source{}, review.Fail(review.Invalid, "file_unreadable", "Cause", err)
	}
	if !strings.HasPrefix(http.DetectContentType(content), "image/") {
		return review.Source{}, unknown
	}
	source, err := imageSource(review.Upload{Name: info.Name(), Bytes: content})
	source.Location = path
	return source, err
}

func existingFolder(typed, base string) (string, error) {
	path, info, err := resolve(absolute(typed, base))
	if err == nil && !info.IsDir() {
		err = review.Fail(review.Invalid, "not_a_folder", "Path", path)
	}
	return path, err
}

// resolve follows symbolic links, so that a folder has one name however it was reached.
func resolve(path string) (string, fs.FileInfo, error) {
	info, err := os.Stat(path)
	if errors.Is(err, fs.ErrNotExist) {
		return "", nil, review.Fail(review.NotFound, "file_missing", "Path", path)
	}
	if err == nil {
		path, err = filepath.EvalSymlinks(path)
	}
	if err != nil {
		return "", nil, review.Fail(review.Invalid, "file_unreadable", "Cause", err)
	}
	return path, info, nil
}

// absolute expands ~, which no shell does for a path that is typed into a form.
func absolute(path, base string) string {
	if home, err := os.UserHomeDir(); err == nil && (path == "~" || strings.HasPrefix(path, "~/")) {
		return filepath.Join(home, path[1:])
	}
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(base, path)
}
