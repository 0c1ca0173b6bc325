package acp

import (
	"context"
	"encoding/base64"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"unicode/utf8"

	sdk "github.com/coder/acp-go-sdk"

	"github.com/proofpin/proofpin/review"
)

// maxEmbedded is the largest text file that goes into the prompt itself.
const maxEmbedded = 64 << 10

// blocksOf turns a message into a prompt: its Markdown, then its pictures, then its files.
func (w *worker) blocksOf(ctx context.Context, message review.Message) ([]sdk.ContentBlock, error) {
	blocks := []sdk.ContentBlock{sdk.TextBlock(message.Markdown)}
	for _, picture := range message.Pictures {
		block, err := w.pictureBlock(ctx, picture)
		if err != nil {
			return nil, err
		}
		blocks = append(blocks, block)
	}
	for _, file := range message.Files {
		block, err := w.link(file.ID, file.Name, file.Type, file.Bytes)
		if err != nil {
			return nil, err
		}
		// Agents ask permission to read outside their folder, or refuse to.
		if w.abilities.PromptCapabilities.EmbeddedContext && len(file.Bytes) <= maxEmbedded && utf8.Valid(file.Bytes) {
			block = sdk.ResourceBlock(sdk.EmbeddedResourceResource{
				TextResourceContents: &sdk.TextResourceContents{Uri: block.ResourceLink.Uri, Text: string(file.Bytes)},
			})
		}
		blocks = append(blocks, block)
	}
	return blocks, nil
}

func (w *worker) pictureBlock(ctx context.Context, picture review.Picture) (sdk.ContentBlock, error) {
	image, err := w.app.SentImage(ctx, w.Agent, picture.ImageID)
	if err != nil {
		return sdk.ContentBlock{}, err
	}
	if w.abilities.PromptCapabilities.Image {
		image, err = image.Fit(review.ModelSide)
		return sdk.ImageBlock(base64.StdEncoding.EncodeToString(image.Bytes), image.Type), err
	}
	name := image.ID
	if picture.Number != 0 {
		name = fmt.Sprint("note-", picture.Number)
	}
	return w.link(image.ID, name+image.Extension(), image.Type, image.Bytes)
}

// link writes a file outside the project, where it stays for as long as the agent runs.
func (w *worker) link(id, name, mediaType string, content []byte) (_ sdk.ContentBlock, err error) {
	if w.files == "" {
		if w.files, err = os.MkdirTemp("", "proofpin-"); err != nil {
			return sdk.ContentBlock{}, err
		}
	}
	folder := filepath.Join(w.files, id)
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return sdk.ContentBlock{}, err
	}
	path := filepath.Join(folder, filepath.Base(name))
	if os.WriteFile(path, content, 0o600) != nil {
		// This system does not allow the name. The link still carries it.
		path = filepath.Join(folder, "file")
		err = os.WriteFile(path, content, 0o600)
	}
	address := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/")}
	block := sdk.ResourceLinkBlock(name, address.String())
	block.ResourceLink.MimeType = &mediaType
	return block, err
}
