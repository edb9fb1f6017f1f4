#pragma once

#include "RecordComponent.h"

namespace LibNetcode
{
    //! Puts its entity where its record is drawn, or writes the record from an entity that the engine moves.
    class RecordTransformComponent
        : public AZ::Component
        , private RecordFrameBus::Handler
    {
    public:
        AZ_COMPONENT(RecordTransformComponent, "{C81E5F73-0A4D-4B29-9F66-1B7A3D52E073}");

        enum class Mover : int
        {
            Record,
            ServersEntity,
            OwnersEntity
        };

        static void Reflect(AZ::ReflectContext* context);
        static void GetProvidedServices(AZ::ComponentDescriptor::DependencyArrayType& provided);
        static void GetIncompatibleServices(AZ::ComponentDescriptor::DependencyArrayType& incompatible);
        static void GetRequiredServices(AZ::ComponentDescriptor::DependencyArrayType& required);

        void Activate() override;
        void Deactivate() override;

        Mover m_movedBy = Mover::Record;
        //! These are used only for a type that has no transform in the schema.
        AZStd::string m_positionField = "position";
        AZStd::string m_rotationField;

    private:
        void OnCapture(Game& game, AZ::u64 id) override;
        void OnDraw(Game& game, AZ::u64 id) override;

        //! Whether this peer's entity is the one that moves the record.
        bool IsMover(const Game& game, AZ::u64 id) const;
        //! Returns the layout of a record whose position is a vector, or null. It logs a mistake once.
        const Layout* FindPlaceable(const Game& game, AZ::u64 id);
        const AZStd::string& GetPositionPath(const Layout& layout) const;
        const AZStd::string& GetRotationPath(const Layout& layout) const;

        //! Moves the entity to its record, as drawn or as it is now. Returns whether the record is there.
        bool Follow(Game& game, AZ::u64 id, Fields::Place place);

        int m_drawnSlot = 0;
        //! The record that the entity has been placed at in order to move it. Until then, it would drag the record to itself.
        AZ::u64 m_moving = 0;
        AZ::Transform m_written = AZ::Transform::CreateIdentity();
        bool m_hasComplained = false;
    };
} // namespace LibNetcode

namespace AZ
{
    AZ_TYPE_INFO_SPECIALIZE(LibNetcode::RecordTransformComponent::Mover, "{5E2B8C94-7F10-4D3A-8A75-E9C4B1063D94}");
}
