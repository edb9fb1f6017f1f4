package main

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// This writes the requests of the O3DE gem's session bus: their interface, their implementation and their reflection for
// scripts. A session function becomes a request if each of its parameters follows a rule of addArguments. The others are
// written by hand, in the gem's SessionComponent.

const o3deCode = "../../o3de/LibNetcode/Code/"

// o3deByHand would follow the rules, but the gem calls them itself or needs more than the rules give.
var o3deByHand = strings.Fields(`session_destroy session_receive session_poll session_tick session_send session_keep_alive ice_poll
	session_mode session_hashed_tick channel_send`)

// o3deVerbs go to the front of a request's name: netcode_record_set_owner is SetRecordOwner. A name with none starts with Get.
var o3deVerbs = strings.Fields(`accept add admit answer bind cancel change close connect create deny destroy disconnect end feed find finish
	forget invite kick load merge offer open ready reject release remove request rewind save seek set shutdown start stop teleport
	unbind veto write`)

// o3deFlags are the parameters and fields that are an int in C, and a bool in a script.
var o3deFlags = strings.Fields(`in granted present resume replay ready is_cut late rejoin update host_transport allow_insecure_joins
	check_hashes wait_for_ready production ice relay_only loopback`)

// o3deWideIDs can use all 64 bits. A script's numbers are doubles, so it has these as text.
var o3deWideIDs = strings.Fields("client_id local_client_id protocol_id host_handle build key from request_id stream_id link")

// o3deReturnsWideID are the functions that return the id of a request, a stream or a link.
var o3deReturnsWideID = strings.Fields(`netcode_record_request_create netcode_session_save_file netcode_session_save_in_background
	netcode_stream_open netcode_stream_open_file netcode_ice_offer netcode_ice_answer`)

// o3deLookUps are the parameters that a script gives by their names in the schema, with the Game method that finds each.
var o3deLookUps = map[string]string{"type": "FindRecordType", "record_type": "FindRecordType", "channel": "FindChannel", "role": "FindRole"}

// o3deSizes are the sizes of the byte arrays that have no length beside them.
var o3deSizes = map[string]string{
	"connect_token": "NETCODE_CONNECT_TOKEN_BYTES", "key": "NETCODE_KEY_BYTES", "user_data": "NETCODE_USER_DATA_BYTES",
}

var o3deNumbers = map[string]string{
	"int": "int", "uint16_t": "int", "uint32_t": "AZ::u32", "int64_t": "AZ::s64", "uint64_t": "AZ::u64", "float": "float", "double": "double",
}

// o3deRequest is one C function as a request.
type o3deRequest struct {
	declaration
	request string

	parameters, names []string // the request's own, with their types and without
	locals            []string
	conversions       []string // each is false if a script's argument is bad
	arguments         []string // the C function's

	// returns is the request's type, and failure what it returns if the call is not made. result is the expression that it
	// returns otherwise, with %s for the call.
	returns, failure, result string
}

func (a *api) o3deRequests() (requests []o3deRequest) {
	for _, f := range a.functions {
		if takesSessionFirst(f) && !slices.Contains(o3deByHand, strings.TrimPrefix(f.name, "netcode_")) {
			r := o3deRequest{declaration: f, request: o3deName(f.name)}
			if r.addArguments() && (r.returns != "" || r.addResult()) {
				requests = append(requests, r)
			}
		}
	}
	return requests
}

func takesSessionFirst(f declaration) bool {
	return len(f.parameters) > 0 && f.parameters[0].base == "netcode_session_t"
}

func o3deName(function string) string {
	words := strings.Split(strings.TrimPrefix(strings.TrimPrefix(function, "netcode_"), "session_"), "_")
	at := slices.IndexFunc(words, func(word string) bool { return slices.Contains(o3deVerbs, word) })
	if at < 0 {
		return "Get" + pascal(strings.Join(words, "_"))
	}
	return pascal(strings.Join(slices.Concat(words[at:at+1], words[:at], words[at+1:]), "_"))
}

func o3deCamel(name string) string { return name[:1] + pascal(name)[1:] }

func (r *o3deRequest) addArguments() bool {
	r.arguments = []string{"game->Handle()"}
	for rest := r.declaration.parameters[1:]; len(rest) > 0; rest = rest[1:] {
		p := rest[0]
		isSized := p.base == "void" && p.constant && len(rest) > 1 && rest[1].base == "size_t" && rest[1].pointers == 0
		switch {
		case isSized && p.name != "fields":
			r.take("const Bytes&", p, o3deCamel(p.name)+".GetData(), "+o3deCamel(p.name)+".GetSize()")
			rest = rest[1:]
		case p.pointers == 1 && !p.constant:
			if len(rest) > 1 || !r.addOutput(p) {
				return false
			}
		case !r.addArgument(p):
			return false
		}
	}
	return true
}

// take gives the request a parameter, and the C function an argument.
func (r *o3deRequest) take(cppType string, p declaration, argument string) {
	r.parameters = append(r.parameters, cppType+" "+o3deCamel(p.name))
	r.names = append(r.names, pascal(p.name))
	r.arguments = append(r.arguments, argument)
}

// convert declares a local variable, and fills it from a parameter by a function that may fail.
func (r *o3deRequest) convert(cType, function string, p declaration) (local string) {
	local = "c" + pascal(p.name)
	r.locals = append(r.locals, cType+" "+local+"{};")
	r.conversions = append(r.conversions, fmt.Sprintf("%s(%s, %s)", function, o3deCamel(p.name), local))
	return local
}

func (r *o3deRequest) addArgument(p declaration) bool {
	const text = "const AZStd::string&"
	name := o3deCamel(p.name)
	value, isStruct := o3deStructFor(p.base)
	switch {
	case p.pointers == 0 && p.base == "int" && o3deLookUps[p.name] != "":
		r.take(text, p, r.convert("int", "game->"+o3deLookUps[p.name], p))
	case p.pointers == 0 && p.base == "uint64_t" && slices.Contains(o3deWideIDs, p.name):
		r.take(text, p, r.convert("uint64_t", "ToC", p))
	case p.pointers == 0 && slices.Contains(o3deFlags, p.name):
		r.take("bool", p, name)
	case p.pointers == 0 && o3deNumbers[p.base] != "":
		r.take(o3deNumbers[p.base], p, name)
	case p.pointers == 1 && p.base == "char" && p.name == "path":
		r.take(text, p, "ResolvePath(path).c_str()")
	case p.pointers == 1 && p.base == "char":
		r.take(text, p, "TextOrNull("+name+")")
	case p.pointers == 1 && p.base == "uint8_t" && o3deSizes[p.name] != "":
		r.conversions = append(r.conversions, fmt.Sprintf("IsEmptyOrOfSize(%s, %s, %q)", name, o3deSizes[p.name], name))
		r.take("const Bytes&", p, "DataOrNull("+name+")")
	case p.pointers == 1 && p.base == "double" && p.name == "position":
		r.take("const AZ::Vector3&", p, "ToDoubles(position).data()")
	case p.pointers == 1 && isStruct && value.isInput:
		r.take("const "+value.name+"&", p, "&"+r.convert(p.base, "ToC", p))
	default:
		return false
	}
	return true
}

// addOutput makes the request return what the C function writes through its last parameter.
func (r *o3deRequest) addOutput(p declaration) bool {
	value, isStruct := o3deStructFor(p.base)
	local, argument := p.base+" output{};", "&output"
	r.failure, r.result = "{}", "%s > 0 ? FromC(output) : {failure}"
	switch {
	case p.base == "size_t" && r.base == "void":
		r.returns, r.result = "Bytes", "ToBytes(%s, output)"
	case p.name == "connect_token":
		local, argument = "uint8_t output[NETCODE_CONNECT_TOKEN_BYTES];", "output"
		r.returns, r.result = "Bytes", "%s ? Bytes(output, sizeof output) : Bytes()"
	case p.name == "client_id":
		r.returns = "AZStd::string"
	case p.base == "netcode_transform_t":
		r.returns, r.failure = "AZ::Transform", "AZ::Transform::CreateIdentity()"
	case isStruct:
		r.returns = value.name
	default:
		return false
	}
	r.result = strings.ReplaceAll(r.result, "{failure}", strings.Replace(r.failure, "{}", r.returns+"()", 1))
	r.locals = append(r.locals, local)
	r.arguments = append(r.arguments, argument)
	return true
}

func (r *o3deRequest) addResult() bool {
	value, isStruct := o3deStructFor(r.base)
	r.result = "%s"
	switch {
	case r.pointers == 1 && isStruct:
		r.returns, r.failure = value.name, "{}"
		r.result = "FromPointer(%s)"
	case slices.Contains(o3deReturnsWideID, r.name):
		r.returns, r.failure = "AZStd::string", `"0"`
		r.result = "FromC(%s)"
	case r.pointers > 0 || o3deNumbers[r.base] == "":
		return false
	case r.base == "int" && !strings.HasPrefix(r.request, "Get") && !slices.Contains(returnsCount, r.name):
		r.returns, r.failure = "bool", "false"
		r.result = "%s != 0"
	case (r.base == "int" || r.base == "int64_t") && r.name != "netcode_session_max_clients":
		r.returns = o3deNumbers[r.base]
		r.failure = "-1"
	default:
		r.returns = o3deNumbers[r.base]
		r.failure = "0"
	}
	return true
}

func (r *o3deRequest) signature(class string) string {
	return fmt.Sprintf("%s %s%s(%s)", r.returns, class, r.request, strings.Join(r.parameters, ", "))
}

// o3deFile starts a file in the gem's namespace.
func o3deFile(isHeader bool, includes ...string) *code {
	c := &code{}
	c.line("// %s", notice)
	if isHeader {
		c.line("#pragma once")
	}
	c.line("")
	for _, include := range includes {
		c.line("#include %s", include)
	}
	c.line("\nnamespace LibNetcode\n{")
	return c
}

func o3deRequestsHeader(a *api) string {
	c := o3deFile(true, "<AzCore/Component/ComponentBus.h>", "<AzCore/Math/Transform.h>", "<LibNetcode/Structs.g.h>")
	c.line("    //! The requests of SessionRequestBus that each call one C function, whose comment each has.")
	c.line("    class SessionCalls : public AZ::ComponentBus\n    {\n    public:")
	for _, r := range a.o3deRequests() {
		c.line("        //! %s", r.name)
		c.comment("        //! ", r.doc)
		c.line("        virtual %s = 0;\n", r.signature(""))
	}
	return strings.TrimSuffix(c.String(), "\n") + "    };\n} // namespace LibNetcode\n"
}

func o3deForwarderHeader(a *api) string {
	c := o3deFile(true, "<LibNetcode/SessionBus.h>")
	c.line("    class Game;\n\n    //! Answers each of the SessionCalls with its C function.")
	c.line("    class SessionForwarder : public SessionRequestBus::Handler\n    {\n    public:")
	for _, r := range a.o3deRequests() {
		c.line("        %s override;", r.signature(""))
	}
	c.line("\n    protected:\n        //! Returns the running game. If there is none, it reports that and returns null.")
	c.line("        virtual Game* RequireGame() = 0;\n    };\n} // namespace LibNetcode")
	return c.String()
}

func o3deForwarder(a *api) string {
	c := o3deFile(false, `"SessionForwarder.g.h"`, `"Convert.h"`, `"Game.h"`)
	for _, r := range a.o3deRequests() {
		c.line("    %s\n    {\n        Game* game = RequireGame();", r.signature("SessionForwarder::"))
		for _, local := range r.locals {
			c.line("        %s", local)
		}
		c.line("        if (!%s)", strings.Join(append([]string{"game"}, r.conversions...), " || !"))
		c.line("        {\n            return %s;\n        }", r.failure)
		c.line("        return "+r.result+";\n    }\n", r.name+"("+strings.Join(r.arguments, ", ")+")")
	}
	return strings.TrimSuffix(c.String(), "\n") + "} // namespace LibNetcode\n"
}

// o3deRequestEvents continues the expression that reflects the bus.
func o3deRequestEvents(a *api) string {
	var c code
	c.line("// %s", notice)
	for _, r := range a.o3deRequests() {
		names := ""
		if len(r.names) > 0 {
			names = ", { { " + joined(r.names, func(name string) string { return fmt.Sprintf("{ %q }", name) }) + " } }"
		}
		c.line("->Event(%q, &SessionRequests::%s%s)", r.request, r.request, names)
		c.line("    ->Attribute(AZ::Script::Attributes::ToolTip, %q)", o3deToolTip(cmp.Or(r.doc, r.name)))
	}
	return c.String()
}

// o3deToolTip returns a comment's first paragraph, on one line.
func o3deToolTip(doc string) string {
	first, _, _ := strings.Cut(doc, "\n\n")
	return strings.Join(strings.Fields(first), " ")
}
