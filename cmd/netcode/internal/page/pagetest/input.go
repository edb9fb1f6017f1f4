package pagetest

import "fmt"

// The keys that have no character, as WebDriver codes them.
const (
	Backspace  = "\uE003"
	Tab        = "\uE004"
	Enter      = "\uE006"
	Shift      = "\uE008"
	Control    = "\uE009"
	Escape     = "\uE00C"
	ArrowLeft  = "\uE012"
	ArrowRight = "\uE014"
)

var (
	pointerDown = object{"type": "pointerDown", "button": 0}
	pointerUp   = object{"type": "pointerUp", "button": 0}
)

// Click clicks the centre of the element that a selector finds.
func (p *Page) Click(selector string) {
	p.t.Helper()
	p.point("mouse", p.moveTo(selector), pointerDown, pointerUp)
}

// DoubleClick clicks twice at one place, whatever is there after the first click.
func (p *Page) DoubleClick(selector string) {
	p.t.Helper()
	p.point("mouse", p.moveTo(selector), pointerDown, pointerUp, object{"type": "pause", "duration": 100}, pointerDown, pointerUp)
}

// Touch puts a finger on an element's centre, moves it by so many pixels, and leaves it down.
func (p *Page) Touch(selector string, dx, dy int) {
	p.t.Helper()
	p.point("touch", p.moveTo(selector), pointerDown, object{"type": "pointerMove", "origin": "pointer", "x": dx, "y": dy})
}

// Lift takes the finger off the page.
func (p *Page) Lift() { p.point("touch", pointerUp) }

// Type gives an element the focus, and types in it.
func (p *Page) Type(selector, text string) {
	p.t.Helper()
	p.Holds(p.awaitElement(selector) + ".focus()")
	p.Keys(text)
}

// Keys types some text wherever the focus is.
func (p *Page) Keys(text string) {
	var actions []object
	for _, key := range text {
		actions = append(actions, keyDown(string(key)), keyUp(string(key)))
	}
	p.press(actions...)
}

// Chord holds some keys down together, as for Control and z.
func (p *Page) Chord(keys ...string) {
	var downs, ups []object
	for _, key := range keys {
		downs = append(downs, keyDown(key))
		ups = append([]object{keyUp(key)}, ups...)
	}
	p.press(append(downs, ups...)...)
}

// KeyDown holds a key down.
func (p *Page) KeyDown(key string) { p.press(keyDown(key)) }

// KeyUp lets a key go.
func (p *Page) KeyUp(key string) { p.press(keyUp(key)) }

func keyDown(key string) object { return object{"type": "keyDown", "value": key} }
func keyUp(key string) object   { return object{"type": "keyUp", "value": key} }

// awaitElement waits until a selector finds an element, and returns an expression for it.
func (p *Page) awaitElement(selector string) string {
	p.t.Helper()
	element := fmt.Sprintf("document.querySelector(%q)", selector)
	p.Await(element)
	return element
}

// moveTo scrolls an element into view, and returns the action that moves a pointer to its centre.
func (p *Page) moveTo(selector string) object {
	p.t.Helper()
	found := p.evaluate(`(it => (it.scrollIntoView({block: "nearest", inline: "nearest"}), it))(` + p.awaitElement(selector) + ")")
	return object{"type": "pointerMove", "x": 0, "y": 0, "origin": object{"type": "element", "element": object{"sharedId": found.SharedID}}}
}

func (p *Page) point(device string, actions ...object) {
	p.t.Helper()
	p.perform(object{"type": "pointer", "id": device, "parameters": object{"pointerType": device}, "actions": actions})
}

func (p *Page) press(actions ...object) {
	p.perform(object{"type": "key", "id": "keyboard", "actions": actions})
}

func (p *Page) perform(source object) {
	p.t.Helper()
	p.call("input.performActions", object{"context": p.tab, "actions": []object{source}}, nil)
}
