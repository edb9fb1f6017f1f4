package main

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"
)

// This writes the O3DE gem's structs. Each has the fields of a C struct, in the types that scripts and the editor know.

type o3deStruct struct {
	c, name string
	// isInput is whether a script fills it in. Otherwise its properties are read-only.
	isInput bool
	// isSaved is whether the editor shows it, and saves it in a prefab. Its byte arrays are keys, which are left out.
	isSaved bool
	leftOut string
	// added are members that the gem fills in itself.
	added []o3deMember
}

type o3deMember struct {
	name, cppType, doc string
	// from and to convert from the C struct c to the gem's value, and back. to is false for a bad value.
	from, to string
}

var o3deStructs = []o3deStruct{
	{c: "netcode_session_config_t", name: "Config", isInput: true, isSaved: true, leftOut: "mode address"},
	{c: "netcode_send_options_t", name: "SendOptions", isInput: true},
	{c: "netcode_conditions_t", name: "Conditions", isInput: true},
	{c: "netcode_ice_config_t", name: "IceConfig", isInput: true},
	{c: "netcode_tick_t", name: "Tick"},
	{c: "netcode_client_info_t", name: "ClientInfo"},
	{c: "netcode_hit_t", name: "Hit"},
	{c: "netcode_playback_status_t", name: "PlaybackStatus"},
	{c: "netcode_ice_event_t", name: "IceEvent"},
	{c: "netcode_connection_stats_t", name: "ConnectionStats"},
	{c: "netcode_channel_stats_t", name: "ChannelStats"},
	{c: "netcode_session_stats_t", name: "SessionStats"},
	{c: "netcode_event_t", name: "Event", leftOut: "bytes record_type message_type", added: []o3deMember{
		{name: "record_type", cppType: "AZStd::string", doc: "The name of the record's type."},
		{name: "message_type", cppType: "AZStd::string", doc: "The name of the message's type."},
		{name: "fields", cppType: "Fields", doc: "The data, if it is a message, a response or a row."},
		{name: "client", cppType: "ClientInfo", doc: "The data of a request to join."},
		{name: "data", cppType: "Bytes", doc: "Any other data, such as raw bytes or a save. ToText gives a name or a reason in words."},
	}},
}

func o3deStructFor(cName string) (o3deStruct, bool) {
	at := slices.IndexFunc(o3deStructs, func(s o3deStruct) bool { return s.c == cName })
	if at < 0 {
		return o3deStruct{}, false
	}
	return o3deStructs[at], true
}

func (m o3deMember) variable() string { return "m_" + o3deCamel(m.name) }

func (a *api) o3deMembers(s o3deStruct) (members []o3deMember) {
	for _, f := range a.structNamed(s.c).fields {
		isHeader := f.name == "reserved" || (f.name == "size" && s.isInput)
		if isHeader || slices.Contains(strings.Fields(s.leftOut), f.name) || (f.pointers > 0 && f.base != "char") {
			continue
		}
		m := o3deMember{name: f.name, doc: f.doc, cppType: o3deNumbers[f.base]}
		field := "c." + f.name
		m.from = field
		switch {
		case f.base == "char":
			m.cppType = "AZStd::string"
			m.from = "ToText(" + field + ")"
			m.to = field + " = TextOrNull(value." + m.variable() + ");"
		case f.base == "uint8_t" && f.count > 0:
			m.cppType = "Bytes"
			m.from = fmt.Sprintf("Bytes(%s, sizeof %s)", field, field)
			m.to = fmt.Sprintf("isGood = ToC(value.%s, %s, sizeof %s, %q) && isGood;", m.variable(), field, field, pascal(f.name))
		case f.base == "double" && f.count == 3:
			m.cppType = "AZ::Vector3"
			m.from = "ToVector(" + field + ")"
		case f.base == "netcode_address_t" || (f.base == "uint64_t" && slices.Contains(o3deWideIDs, f.name)):
			m.cppType = "AZStd::string"
			m.from = "FromC(" + field + ")"
			m.to = fmt.Sprintf("isGood = ToC(value.%s, %s) && isGood;", m.variable(), field)
		case slices.Contains(o3deFlags, f.name):
			m.cppType = "bool"
			m.from = field + " != 0"
			fallthrough
		default:
			m.to = field + " = value." + m.variable() + ";"
		}
		members = append(members, m)
	}
	return append(members, s.added...)
}

// o3deTypeID is a UUID that depends only on a name. Prefabs and graphs store it, so renaming a struct breaks them.
func o3deTypeID(name string) string {
	sum := sha256.Sum256([]byte("LibNetcode::" + name))
	return fmt.Sprintf("{%X-%X-%X-%X-%X}", sum[:4], sum[4:6], sum[6:8], sum[8:10], sum[10:16])
}

func o3deStructsHeader(a *api) string {
	c := o3deFile(true, "<LibNetcode/Fields.h>")
	for _, s := range o3deStructs {
		c.line("    //! %s", s.c)
		c.comment("    //! ", a.structNamed(s.c).doc)
		c.line("    struct %s\n    {\n        AZ_TYPE_INFO(%s, %q);", s.name, s.name, o3deTypeID(s.name))
		c.line("        AZ_CLASS_ALLOCATOR(%s, AZ::SystemAllocator);\n", s.name)
		if s.isSaved {
			c.line("        //! Starts at the library's defaults, with no keys.\n        %s();\n", s.name)
		}
		for _, m := range a.o3deMembers(s) {
			c.comment("        //! ", m.doc)
			start := "{}"
			if m.cppType == "AZ::Vector3" {
				start = " = AZ::Vector3::CreateZero()"
			}
			c.line("        %s %s%s;", m.cppType, m.variable(), start)
		}
		c.line("    };\n")
	}
	for _, s := range o3deStructs {
		if s.isInput {
			c.line("    bool ToC(const %s& value, %s& c);", s.name, s.c)
		} else {
			c.line("    %s FromC(const %s& c);", s.name, s.c)
		}
	}
	c.line("} // namespace LibNetcode")
	return c.String()
}

func o3deStructsSource(a *api) string {
	c := o3deFile(false, "<LibNetcode/Structs.g.h>", `"Convert.h"`)
	for _, s := range o3deStructs {
		members := slices.DeleteFunc(a.o3deMembers(s), func(m o3deMember) bool { return m.from == "" })
		if s.isSaved {
			c.line("    %s::%s()\n    {\n        %s c;\n        netcode_default_session_config(&c);", s.name, s.name, s.c)
			for _, m := range members {
				if m.cppType != "Bytes" {
					c.line("        %s = %s;", m.variable(), m.from)
				}
			}
			c.line("    }\n")
		}
		if s.isInput {
			c.line("    bool ToC(const %s& value, %s& c)\n    {\n        bool isGood = true;\n        c = {};\n        c.size = sizeof c;", s.name, s.c)
			for _, m := range members {
				c.line("        %s", m.to)
			}
			c.line("        return isGood;\n    }\n")
			continue
		}
		c.line("    %s FromC(const %s& c)\n    {\n        %s value;", s.name, s.c, s.name)
		for _, m := range members {
			c.line("        value.%s = %s;", m.variable(), m.from)
		}
		c.line("        return value;\n    }\n")
	}
	return strings.TrimSuffix(c.String(), "\n") + "} // namespace LibNetcode\n"
}

func o3deStructsReflection(a *api) string {
	c := o3deFile(false, `"Reflection.h"`, "<LibNetcode/Structs.g.h>")
	c.line("    void ReflectStructs(AZ::SerializeContext& context)\n    {")
	for _, s := range o3deStructs {
		if !s.isSaved {
			c.line("        context.Class<%s>();", s.name)
			continue
		}
		members := slices.DeleteFunc(a.o3deMembers(s), func(m o3deMember) bool { return m.cppType == "Bytes" })
		c.line("        context.Class<%s>()", s.name)
		for _, m := range members {
			c.line("            ->Field(%q, &%s::%s)", pascal(m.name), s.name, m.variable())
		}
		c.line("            ;\n        if (AZ::EditContext* edit = context.GetEditContext())\n        {\n            edit->Class<%s>(%q, \"\")", s.name, s.name)
		for _, m := range members {
			label := strings.ToUpper(m.name[:1]) + strings.ReplaceAll(m.name[1:], "_", " ")
			c.line("                ->DataElement(AZ::Edit::UIHandlers::Default, &%s::%s, %q, %q)", s.name, m.variable(), label, o3deToolTip(m.doc))
		}
		c.line("                ;\n        }")
	}
	c.line("    }\n\n    void ReflectStructs(AZ::BehaviorContext& context)\n    {")
	for _, s := range o3deStructs {
		c.line("        ReflectValueClass<%s>(context, \"Netcode%s\")", s.name, s.name)
		for _, m := range a.o3deMembers(s) {
			member := fmt.Sprintf("<&%s::%s>", s.name, m.variable())
			setter := "nullptr"
			if s.isInput {
				setter = fmt.Sprintf("&SetMember<%s, %s, %s", s.name, m.cppType, member[1:])
			}
			c.line("            ->Property(%q, &GetMember<%s, %s, %s, %s)", pascal(m.name), s.name, m.cppType, member[1:], setter)
		}
		c.line("            ;")
	}
	c.line("    }\n\n    void ReflectConstants(AZ::BehaviorContext& context)\n    {")
	for _, e := range enums {
		for _, m := range a.members(e) {
			if slices.Contains(o3deEnums, e.csharp) {
				c.line("        ReflectConstant(context, \"Netcode%s_%s\", &GetConstant<%s>);", e.csharp, pascal(m.short), m.name)
			}
		}
	}
	c.line("    }\n} // namespace LibNetcode")
	return c.String()
}

// o3deEnums are the enums that a script can meet, by their names in C#.
var o3deEnums = strings.Fields(`ErrorCode WireVersion Refusal SessionMode SessionEventType Reason StreamResult IceEventType IceFailure
	Prediction Visibility SuccessorStatus Reveal Congestion Extensions Multipath`)
