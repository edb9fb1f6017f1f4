#pragma once

#include "SessionComponent.h"

namespace LibNetcode
{
    //! Reflects what scripts use, sends the library's log to the engine's, and has the session that outlasts levels.
    class SystemComponent : public AZ::Component
    {
    public:
        AZ_COMPONENT(SystemComponent, "{B6209D39-8E47-4C5B-A1F4-3D8B0C72E539}");

        static void Reflect(AZ::ReflectContext* context);

        void Activate() override;
        void Deactivate() override;

    private:
        // The engine puts a system component on an entity of its module, whose id no script knows.
        SessionComponent m_session;
    };
} // namespace LibNetcode
