package pagetest

import (
	"context"
	"encoding/json"
	"fmt"
	"testing"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"
	"github.com/stretchr/testify/require"
)

// object is a JSON object.
type object = map[string]any

// connection speaks WebDriver BiDi to a browser, one command at a time.
type connection struct {
	t      *testing.T
	ctx    context.Context
	socket *websocket.Conn
	lastID int
}

// message is the answer to a command, or an event.
type message struct {
	ID             int
	Result         json.RawMessage
	Error, Message string
	Params         struct{ Type, Text string } // of log.entryAdded, the only event that is subscribed to
}

func dial(ctx context.Context, t *testing.T, url string) *connection {
	socket, _, err := websocket.Dial(ctx, url, nil) //nolint:bodyclose // the package closes it
	require.NoError(t, err)
	socket.SetReadLimit(-1)
	return &connection{t: t, ctx: ctx, socket: socket}
}

// call sends a command, and decodes its answer into result unless that is nil.
func (c *connection) call(method string, params object, result any) {
	c.t.Helper()
	require.NoError(c.t, c.try(method, params, result))
}

func (c *connection) try(method string, params object, result any) error {
	c.lastID++
	if err := wsjson.Write(c.ctx, c.socket, object{"id": c.lastID, "method": method, "params": params}); err != nil {
		return err
	}
	for {
		var m message
		if err := wsjson.Read(c.ctx, c.socket, &m); err != nil {
			return err
		}
		switch {
		case m.Params.Type == "javascript":
			c.t.Error("the page threw: " + m.Params.Text)
		case m.ID != c.lastID:
		case m.Error != "":
			return fmt.Errorf("%s: %s: %s", method, m.Error, m.Message)
		case result == nil:
			return nil
		default:
			return json.Unmarshal(m.Result, result)
		}
	}
}

func (c *connection) closeBrowser() {
	method := "session.end" // at which ChromeDriver closes Chromium, and removes its profile
	if InFirefox() {
		method = "browser.close"
	}
	_ = c.try(method, object{}, nil) // the browser may go before it answers
	_ = c.socket.CloseNow()
}
