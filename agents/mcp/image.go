package mcp

import (
	"context"
	"fmt"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/proofpin/proofpin/review"
)

type imageInput struct {
	Image     string `json:"image" jsonschema:"The image's id, as a note gives it."`
	Annotated bool   `json:"annotated,omitempty" jsonschema:"Return the last copy sent with markup drawn on it, if there is one."`
}

func imageTool() tool {
	return define(sdk.Tool{
		Name:        "get_image",
		Description: "Get a picture that you were sent, or one of a step.",
		Annotations: readOnly(),
	}, getImage)
}

func getImage(ctx context.Context, call call, input imageInput) (result, error) {
	var image review.Image
	var err error
	if input.Annotated {
		image, err = call.app.SentCopy(ctx, call.agent, input.Image, 0)
	} else {
		image, err = call.app.SentImage(ctx, call.agent, input.Image)
	}
	text := fmt.Sprintf("Image %s, %d×%d pixels.", image.ID, image.Width, image.Height)
	if max(image.Width, image.Height) > review.ModelSide {
		text += fmt.Sprintf(" It is scaled here to %d on its longer side.", review.ModelSide)
	}
	return result{text: text, images: []review.Image{image}}, err
}
