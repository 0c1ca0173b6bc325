package torture

import (
	"bytes"
	"encoding/base64"
	"encoding/json"
	"net/http"

	"github.com/proofpin/proofpin/e2e/rig"
)

// rpc prepares a call to the agents' endpoint.
func rpc(origin, token, method string, params rig.Args) *http.Request {
	body := rig.Must(json.Marshal(rig.Args{"jsonrpc": "2.0", "id": 1, "method": method, "params": params}))
	request := rig.Must(http.NewRequest(http.MethodPost, origin+"/mcp", bytes.NewReader(body)))
	request.Header.Set("Content-Type", "application/json")
	request.Header.Set("Accept", "application/json, text/event-stream")
	request.Header.Set("Authorization", "Bearer "+token)
	return request
}

func toolCall(origin, token, tool string, arguments rig.Args) *http.Request {
	return rpc(origin, token, "tools/call", rig.Args{"name": tool, "arguments": arguments})
}

// toolText returns what a tool said, and whether it succeeded.
func toolText(answer rig.Answer) (text string, ok bool) {
	var decoded struct {
		Result struct {
			IsError bool
			Content []struct{ Text string }
		}
	}
	if json.Unmarshal([]byte(answer.Body), &decoded) != nil || len(decoded.Result.Content) == 0 {
		return answer.Body, false
	}
	return decoded.Result.Content[0].Text, !decoded.Result.IsError
}

func dataURL(picture []byte) string {
	return "data:;base64," + base64.StdEncoding.EncodeToString(picture)
}
