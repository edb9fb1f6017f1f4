package main

// This writes a notification of the O3DE gem's session bus for each kind of event.

func o3deEventsHeader(a *api) string {
	c := o3deFile(true, "<AzCore/Component/ComponentBus.h>", "<LibNetcode/Structs.g.h>")
	c.line("    //! The notifications of SessionNotificationBus that each pass on one kind of event. They take it by value, so that a")
	c.line("    //! script may keep it.\n    class SessionEvents : public AZ::ComponentBus\n    {\n    public:")
	for _, m := range a.members(events) {
		c.comment("        //! ", m.doc)
		c.line("        virtual void On%s([[maybe_unused]] Event event) {}\n", pascal(m.short))
	}
	c.line("        //! Calls the notification for an event's type.\n        void Dispatch(const Event& event)\n        {")
	c.line("            switch (event.m_type)\n            {")
	for _, m := range a.members(events) {
		c.line("            case %s:\n                return On%s(event);", m.name, pascal(m.short))
	}
	c.line("            }\n        }\n    };\n} // namespace LibNetcode")
	return c.String()
}

// o3deEventsList names each notification, for the scripts' handler.
func o3deEventsList(a *api) string {
	var c code
	c.line("// %s", notice)
	for _, m := range a.members(events) {
		c.line("LIBNETCODE_NOTIFICATION(On%s, (Event event), (event), { \"Event\" })", pascal(m.short))
	}
	return c.String()
}
