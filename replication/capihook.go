package replication

import (
	"github.com/libnetcode/libnetcode/internal/capihook"
	"github.com/libnetcode/libnetcode/replication/internal/event"
)

// This file implements package capihook.

// ForCAPI is for this module's C layer, and is not part of the public API.
func (c *Config) ForCAPI() *capihook.SessionConfig { return &c.capi }

// ForCAPI is for this module's C layer, and is not part of the public API.
func (s *Session) ForCAPI() capihook.Session[Event] { return capiSession{s} }

type capiSession struct{ session *Session }

func (hook capiSession) Peek(index int) *Event { return (*Event)(hook.session.events.Peek(index)) }

func (hook capiSession) Push(e Event) { hook.session.events.Push(event.Event(e)) }

func (hook capiSession) Allowance(to int, typed bool, index int) capihook.Allowance {
	s := hook.session
	endpoints, err := s.endpoints(Recipients(to))
	switch {
	case err != nil:
		return capihook.Allowance{}
	case typed:
		t := s.state.Schema.Messages[index]
		return s.sender.Allowance(endpoints, t.Channel, t)
	}
	return s.sender.Allowance(endpoints, s.state.Schema.Channels[index], nil)
}

func (hook capiSession) Skip(count int) {
	for range min(count, hook.session.events.Len()) {
		hook.session.popEvent()
	}
}
