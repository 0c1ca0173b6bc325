package e2e

import (
	"crypto/rand"
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"testing"

	"github.com/proofpin/proofpin/e2e/rig"
)

func TestOnlyACopyOfExactlyWhatIsSentIsAccepted(t *testing.T) {
	t.Parallel()
	proofpin := servePicture(t, "shot.png", rig.PNG(200, 100))
	client := proofpin.Client()
	frameID := client.Find(`data-frame="(\w+)"`)
	pin := func(x float64) string {
		key := rand.Text()
		shape := fmt.Sprintf(`{"kind":"point","spots":[{"x":%v,"y":0.5}]}`, x)
		client.Accept("/frames/"+frameID+"/pins", url.Values{"key": {key}, "comment": {"Here"}, "shape": {shape}}, nil)
		return key + ":1"
	}
	mark := func(id string) rig.Answer {
		shape := `{"kind":"rectangle","spots":[{"x":0,"y":0},{"x":1,"y":1}]}`
		return client.Submit("/frames/"+frameID+"/marks/"+id, url.Values{"colour": {"red"}, "shape": {shape}}, nil)
	}
	sheet := func(fields url.Values) (field, overlay string) {
		var orders []struct{ Field, Overlay string }
		rig.Check(t, json.Unmarshal([]byte(client.Submit("/sheets", fields, nil).Body), &orders))
		return orders[0].Field, orders[0].Overlay
	}
	refused := func(fields url.Values, field string, flat []byte, reason string) {
		t.Helper()
		fields.Set("key", rand.Text())
		rig.Contains(t, client.Submit("/messages", fields, map[string][]byte{field: flat}).Body, reason)
	}

	first, second := pin(0.25), pin(0.75)
	mark("a")
	everything := url.Values{"note": {first, second}, "frame": {frameID + ":1"}}
	whole, overlay := sheet(everything)
	rig.Contains(t, overlay, `x="25%"`, `x="75%"`, "data-mark")
	one := url.Values{"note": {first}}
	part, overlay := sheet(one)
	rig.Lacks(t, overlay, `x="75%"`, "data-mark")

	flat := rig.PNG(200, 100)
	refused(one, whole, flat, "markup was changed")
	refused(one, part, rig.PNG(100, 50), "does not have the size")
	refused(one, part, flat[:len(flat)/2], "damaged")
	refused(one, part, []byte("<svg/>"), "not a PNG")
	mark("b")
	refused(everything, whole, flat, "markup was changed")
	everything.Set("frame", frameID+":2")
	refused(everything, whole, flat, "markup was changed")
	imageID := client.Find(`/images/(\w+)/thumbnail`)
	agent := proofpin.Agent()
	if !agent.Try("get_image", rig.Args{"image": imageID, "annotated": true}).IsError {
		t.Fatal("the agent got a picture before it was sent")
	}

	// Until the agent has it, the first pin can still be withdrawn, so no other copy may show it.
	client.Accept("/messages", one, map[string][]byte{part: flat})
	_, overlay = sheet(url.Values{"note": {second}})
	rig.Lacks(t, overlay, `x="25%"`)
	rig.Lacks(t, agent.Call("wait_for_feedback", nil).Text, "pin 2", "0.750", "rectangle")
	_, overlay = sheet(url.Values{"note": {second}})
	rig.Contains(t, overlay, `x="25%"`)
	_, overlay = sheet(url.Values{"note": {second}, "intent": {"question"}})
	rig.Lacks(t, overlay, `x="25%"`)

	for i := range 498 {
		mark(fmt.Sprint(i))
	}
	rig.Contains(t, mark("more").Body, "at most 500 marks")
	if mark("a").Status != http.StatusNoContent {
		t.Error("a mark of a full picture cannot be changed")
	}
}

func TestAPinOnAStepNamesTheElementUnderIt(t *testing.T) {
	t.Parallel()
	proofpin := servePicture(t, "screen.png", rig.PNG(200, 400))
	agent, client := proofpin.Agent(), proofpin.Client()
	agent.Call("add_step", rig.Args{"title": "Pay", "before": "screen.png", "scene": rig.Args{"width": 100, "height": 200, "elements": []rig.Args{
		{"source": "ui", "type": "Screen", "id": "root", "bounds": []int{0, 0, 100, 200}},
		{"source": "ui", "type": "Button", "id": "pay-now", "bounds": []int{40, 140, 20, 20}},
	}}})
	_, rest, _ := strings.Cut(client.Page("/tabs/steps").Body, `data-frame="`)
	frameID, _, _ := strings.Cut(rest, `"`)
	shape := `{"kind":"point","spots":[{"x":0.5,"y":0.75}]}`
	client.Accept("/frames/"+frameID+"/pins", url.Values{"key": {"pin"}, "comment": {"Wrong button"}, "shape": {shape}}, nil)
	client.Send("", "pin")
	text := agent.Call("wait_for_feedback", nil).Text
	rig.Contains(t, text, "picture: Step 1: Pay", "pin: 50,150 of 100×200", "under the pin: Button", "id: pay-now")
	rig.Lacks(t, text, "id: root")
}
