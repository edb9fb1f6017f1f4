#include "RecordTransformComponent.h"

#include "Convert.h"
#include "Errors.h"

#include <AzCore/Component/Entity.h>
#include <AzCore/Component/TransformBus.h>
#include <AzCore/Serialization/EditContext.h>

namespace LibNetcode
{
    void RecordTransformComponent::Reflect(AZ::ReflectContext* context)
    {
        auto* serialize = azrtti_cast<AZ::SerializeContext*>(context);
        if (!serialize)
        {
            return;
        }
        serialize->Class<RecordTransformComponent, AZ::Component>()
            ->Field("MovedBy", &RecordTransformComponent::m_movedBy)
            ->Field("PositionField", &RecordTransformComponent::m_positionField)
            ->Field("RotationField", &RecordTransformComponent::m_rotationField);
        if (AZ::EditContext* edit = serialize->GetEditContext())
        {
            edit->Class<RecordTransformComponent>("Netcode Record Transform", "Puts the entity where its record is drawn.")
                ->ClassElement(AZ::Edit::ClassElements::EditorData, "")
                ->Attribute(AZ::Edit::Attributes::Category, "libnetcode")
                ->Attribute(AZ::Edit::Attributes::AppearsInAddComponentMenu, AZ_CRC_CE("Game"))
                ->Attribute(AZ::Edit::Attributes::AutoExpand, true)
                ->DataElement(
                    AZ::Edit::UIHandlers::ComboBox, &RecordTransformComponent::m_movedBy, "Moved by",
                    "Whether one peer's entity writes the record, as a rigid body on the server may.")
                ->EnumAttribute(Mover::Record, "The record")
                ->EnumAttribute(Mover::ServersEntity, "The server's entity")
                ->EnumAttribute(Mover::OwnersEntity, "The owner's entity")
                ->DataElement(
                    AZ::Edit::UIHandlers::Default, &RecordTransformComponent::m_positionField, "Position field",
                    "For a type with no transform in the schema: a vector.")
                ->DataElement(
                    AZ::Edit::UIHandlers::Default, &RecordTransformComponent::m_rotationField, "Rotation field",
                    "For a type with no transform in the schema: a quat, an angle about z, or nothing.");
        }
    }

    void RecordTransformComponent::GetProvidedServices(AZ::ComponentDescriptor::DependencyArrayType& provided)
    {
        provided.push_back(AZ_CRC_CE("NetcodeRecordTransformService"));
    }

    void RecordTransformComponent::GetIncompatibleServices(AZ::ComponentDescriptor::DependencyArrayType& incompatible)
    {
        GetProvidedServices(incompatible);
    }

    void RecordTransformComponent::GetRequiredServices(AZ::ComponentDescriptor::DependencyArrayType& required)
    {
        required.push_back(AZ_CRC_CE("TransformService"));
        required.push_back(AZ_CRC_CE("NetcodeRecordService"));
    }

    // A spawned entity is placed at once, so that it is never seen where its prefab has it.
    void RecordTransformComponent::Activate()
    {
        m_moving = 0;
        RecordFrameBus::Handler::BusConnect(GetEntityId());
        RecordRequests* record = RecordRequestBus::FindFirstHandler(GetEntityId());
        Game* game = Game::Find(record->GetSessionEntity());
        if (game && record->GetRecordId() != 0)
        {
            OnDraw(*game, record->GetRecordId());
        }
    }

    void RecordTransformComponent::Deactivate()
    {
        RecordFrameBus::Handler::BusDisconnect();
    }

    bool RecordTransformComponent::IsMover(const Game& game, AZ::u64 id) const
    {
        int slot = 0;
        const netcode_table_t* table = m_movedBy == Mover::Record ? nullptr : game.FindRow(id, slot);
        if (!table || netcode_session_mode(game.Handle()) == NETCODE_SESSION_PLAYBACK)
        {
            return false;
        }
        const int owner = m_movedBy == Mover::OwnersEntity ? table->owners[slot] : NETCODE_OWNER_SERVER;
        return owner == NETCODE_OWNER_SERVER ? game.IsServer() : owner == netcode_session_client_index(game.Handle());
    }

    const AZStd::string& RecordTransformComponent::GetPositionPath(const Layout& layout) const
    {
        return layout.m_position.empty() ? m_positionField : layout.m_position;
    }

    const AZStd::string& RecordTransformComponent::GetRotationPath(const Layout& layout) const
    {
        return layout.m_position.empty() ? m_rotationField : layout.m_rotation;
    }

    const Layout* RecordTransformComponent::FindPlaceable(const Game& game, AZ::u64 id)
    {
        const Layout* layout = game.GetLayoutOf(id);
        if (!layout)
        {
            return nullptr;
        }
        const Value* position = layout->Find(GetPositionPath(*layout));
        const Value* rotation = layout->Find(GetRotationPath(*layout));
        if (position && IsVector(*position) && (GetRotationPath(*layout).empty() || (rotation && IsRotation(*rotation))))
        {
            return layout;
        }
        if (!AZStd::exchange(m_hasComplained, true))
        {
            Fail(AZStd::string::format(
                "%s has no transform, nor the position and rotation fields that the entity \"%s\" names", layout->m_name.c_str(),
                GetEntity()->GetName().c_str()));
        }
        return nullptr;
    }

    bool RecordTransformComponent::Follow(Game& game, AZ::u64 id, Fields::Place place)
    {
        const Layout* layout = FindPlaceable(game, id);
        if (!layout)
        {
            return false;
        }
        AZ::Transform pose = AZ::Transform::CreateIdentity();
        const bool turns = !GetRotationPath(*layout).empty();
        if (layout->m_position.empty())
        {
            const Fields fields = game.GetFields(id, place);
            if (!fields.IsValid())
            {
                return false;
            }
            pose.SetTranslation(fields.GetVector(m_positionField));
            pose.SetRotation(turns ? fields.GetRotation(m_rotationField) : pose.GetRotation());
        }
        else
        {
            netcode_transform_t newest;
            const netcode_transform_t* found = place == Fields::Place::DrawnRow ? game.GetDrawnTransform(id, m_drawnSlot)
                                               : netcode_record_transform(game.Handle(), id, &newest) ? &newest
                                                                                                      : nullptr;
            if (!found)
            {
                return false;
            }
            pose = FromC(*found);
        }

        // The entity keeps whatever the record does not say: its scale, and perhaps its height and its rotation.
        AZ::TransformInterface* transform = GetEntity()->GetTransform();
        AZ::Transform world = transform->GetWorldTM();
        AZ::Vector3 position = pose.GetTranslation();
        if (layout->Find(GetPositionPath(*layout))->m_count == 2)
        {
            position.SetZ(world.GetTranslation().GetZ());
        }
        world.SetTranslation(position);
        world.SetRotation(turns ? pose.GetRotation() : world.GetRotation());
        m_written = world;
        if (world != transform->GetWorldTM())
        {
            transform->SetWorldTM(world);
        }
        return true;
    }

    void RecordTransformComponent::OnDraw(Game& game, AZ::u64 id)
    {
        if (!IsMover(game, id))
        {
            m_moving = 0;
            Follow(game, id, Fields::Place::DrawnRow);
        }
        else if (m_moving != id && Follow(game, id, Fields::Place::Row))
        {
            m_moving = id;
        }
    }

    // An entity that has not moved follows its row, so that a teleport, a veto or a moving parent is not undone.
    void RecordTransformComponent::OnCapture(Game& game, AZ::u64 id)
    {
        if (m_moving != id || !IsMover(game, id))
        {
            return;
        }
        AZ::Transform pose = GetEntity()->GetTransform()->GetWorldTM();
        if (pose.IsClose(m_written, 1e-6f))
        {
            Follow(game, id, Fields::Place::Row);
            return;
        }
        m_written = pose;
        const Layout& layout = *game.GetLayoutOf(id);
        Fields row = game.GetFields(id, Fields::Place::Row);
        const auto parent = static_cast<AZ::u64>(layout.m_parent.empty() ? 0 : row.GetNumber(layout.m_parent));
        if (netcode_transform_t parents; parent != 0 && netcode_record_transform(game.Handle(), parent, &parents))
        {
            pose = FromC(parents).GetInverse() * pose;
        }
        row.SetVector(GetPositionPath(layout), pose.GetTranslation());
        if (!GetRotationPath(layout).empty())
        {
            row.SetRotation(GetRotationPath(layout), pose.GetRotation());
        }
    }
} // namespace LibNetcode
