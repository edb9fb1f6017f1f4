package edit

import "github.com/libnetcode/libnetcode/replication"

// This file offers to keep the clients of the file as it was loaded.

// offer tells the page that a "since", a "fallback" or a "before" would help those clients.
type offer struct {
	// Revision is the clients'.
	Revision int `json:"revision"`
	// Obstacles is all that stops them, and Remaining how many of those the remedies leave.
	Obstacles []string `json:"obstacles"`
	Remaining int      `json:"remaining"`
}

// offerFor returns nil unless there is a remedy for something that stops the clients of a released text.
func offerFor(text, released string) *offer {
	server, client, ok := compileBoth(text, released)
	if !ok || len(server.Remedies(client)) == 0 {
		return nil
	}
	o := &offer{Revision: client.Revision(), Obstacles: server.Obstacles(client)}
	if mended, err := remedied(text, released); err == nil {
		if server, _, ok = compileBoth(mended, released); ok {
			o.Remaining = len(server.Obstacles(client))
		}
	}
	return o
}

func compileBoth(text, released string) (server, client *replication.Schema, ok bool) {
	client, err := replication.ParseSchema("", []byte(released))
	if err == nil {
		server, err = replication.ParseSchema("", []byte(text))
	}
	return server, client, err == nil
}

// remedied returns a text with every remedy for the clients of a released one.
func remedied(text, released string) (string, error) {
	server, client, ok := compileBoth(text, released)
	if !ok {
		return text, nil
	}
	var changes []change
	for _, remedy := range server.Remedies(client) {
		c := change{Do: "set", Path: remedy.Path, To: []byte(remedy.Value), Before: "fields"}
		if remedy.Value == "" {
			c.Do = "remove"
		} else if len(c.Path) == 1 {
			c.Before = "tick_rate"
		}
		changes = append(changes, c)
	}
	return applyAll(text, changes)
}

func applyAll(text string, changes []change) (string, error) {
	s, err := parse(text)
	for i := 0; err == nil && i < len(changes); i++ {
		s, err = s.apply(changes[i])
	}
	if err != nil {
		return "", err
	}
	return s.text, nil
}
