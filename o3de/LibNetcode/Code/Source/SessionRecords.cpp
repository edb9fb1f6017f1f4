// The session's requests about records that need more than one C call.
#include "SessionComponent.h"

#include "Convert.h"

namespace LibNetcode
{
    // Lists the ids in a table's column. If there is a mask, it chooses among them.
    static AZStd::vector<AZ::u64> ListIds(const uint64_t* ids, uint32_t slots, const uint8_t* mask = nullptr)
    {
        AZStd::vector<AZ::u64> listed;
        for (uint32_t slot = 0; slot < slots; ++slot)
        {
            if (ids[slot] != 0 && (!mask || mask[slot]))
            {
                listed.push_back(ids[slot]);
            }
        }
        return listed;
    }

    const netcode_table_t* SessionComponent::FindTable(const AZStd::string& type)
    {
        int index = 0;
        return RequireGame() && m_game->FindRecordType(type, index) ? netcode_session_table(m_game->Handle(), index) : nullptr;
    }

    const netcode_table_t* SessionComponent::FindRow(AZ::u64 id, int& slot)
    {
        return RequireGame() ? m_game->FindRow(id, slot) : nullptr;
    }

    AZStd::vector<AZ::u64> SessionComponent::GetRecords(const AZStd::string& type)
    {
        const netcode_table_t* table = FindTable(type);
        return table ? ListIds(table->ids, table->slots) : AZStd::vector<AZ::u64>();
    }

    AZStd::vector<AZ::u64> SessionComponent::GetSimulatedRecords(const AZStd::string& type)
    {
        const netcode_table_t* table = FindTable(type);
        return table ? ListIds(table->ids, table->slots, table->simulated) : AZStd::vector<AZ::u64>();
    }

    AZStd::vector<AZ::u64> SessionComponent::GetDrawnRecords(const AZStd::string& type)
    {
        const netcode_table_t* table = FindTable(type);
        return table ? ListIds(table->drawn_ids, table->slots) : AZStd::vector<AZ::u64>();
    }

    AZStd::vector<AZ::u64> SessionComponent::GetCorrectedRecords()
    {
        const int count = RequireGame() ? netcode_session_corrected(m_game->Handle(), nullptr, 0) : 0;
        if (count <= 0)
        {
            return {};
        }
        AZStd::vector<uint64_t> ids(count);
        netcode_session_corrected(m_game->Handle(), ids.data(), count);
        return ListIds(ids.data(), count);
    }

    AZ::u64 SessionComponent::GetSingleton(const AZStd::string& type)
    {
        const netcode_table_t* table = FindTable(type);
        return table ? table->ids[0] : 0;
    }

    Fields SessionComponent::GetFields(AZ::u64 id)
    {
        return RequireGame() ? m_game->GetFields(id, Fields::Place::Row) : Fields();
    }

    Fields SessionComponent::GetDrawnFields(AZ::u64 id)
    {
        return RequireGame() ? m_game->GetFields(id, Fields::Place::DrawnRow) : Fields();
    }

    Fields SessionComponent::RewindRecord(int clientIndex, AZ::u64 id)
    {
        const Layout* layout = RequireGame() ? m_game->GetLayoutOf(id) : nullptr;
        if (!layout)
        {
            return {};
        }
        const Fields row = NewRow(layout->m_name);
        return netcode_record_rewind(m_game->Handle(), clientIndex, id, row.GetWritableData(), layout->m_bytes) > 0 ? row : Fields();
    }

    AZStd::string SessionComponent::GetRecordType(AZ::u64 id)
    {
        const Layout* layout = RequireGame() ? m_game->GetLayoutOf(id) : nullptr;
        return layout ? layout->m_name : "";
    }

    int SessionComponent::GetRecordOwner(AZ::u64 id)
    {
        int slot = 0;
        const netcode_table_t* table = FindRow(id, slot);
        return table ? table->owners[slot] : NETCODE_OWNER_SERVER;
    }

    AZStd::string SessionComponent::GetRecordKey(AZ::u64 id)
    {
        int slot = 0;
        const netcode_table_t* table = FindRow(id, slot);
        return FromC(table ? table->keys[slot] : 0);
    }

    AZ::u64 SessionComponent::GetRecordTick(AZ::u64 id)
    {
        int slot = 0;
        const netcode_table_t* table = FindRow(id, slot);
        return table ? table->ticks[slot] : 0;
    }

    bool SessionComponent::IsRecordSimulated(AZ::u64 id)
    {
        int slot = 0;
        const netcode_table_t* table = FindRow(id, slot);
        return table && table->simulated[slot];
    }

    bool SessionComponent::IsRecordFrozen(AZ::u64 id)
    {
        int slot = 0;
        const netcode_table_t* table = FindRow(id, slot);
        return table && table->frozen[slot];
    }

    bool SessionComponent::IsGroupPresent(AZ::u64 id, int optional)
    {
        int slot = 0;
        const netcode_table_t* table = FindRow(id, slot);
        return table && optional >= 0 && optional < 32 && (table->present[slot] >> optional & 1);
    }

    Fields SessionComponent::AddPlacedRecord(const AZStd::string& type, const AZStd::string& key)
    {
        const Fields row = NewRow(type);
        uint64_t number = 0;
        if (!row.IsValid() || !ToC(key, number))
        {
            return {};
        }
        m_game->m_placed[row.GetLayout()->m_type].emplace_back(number, row);
        return row;
    }

    bool SessionComponent::PlaceRecords()
    {
        if (!RequireGame())
        {
            return false;
        }
        bool isPlaced = true;
        for (const auto& [type, records] : AZStd::exchange(m_game->m_placed, {}))
        {
            AZStd::vector<uint64_t> keys;
            AZStd::vector<AZ::u8> rows;
            for (const auto& [key, fields] : records)
            {
                const auto* row = static_cast<const AZ::u8*>(fields.GetData());
                keys.push_back(key);
                rows.insert(rows.end(), row, row + fields.GetLayout()->m_bytes);
            }
            isPlaced =
                netcode_session_place(m_game->Handle(), type, keys.data(), static_cast<int>(keys.size()), rows.data(), rows.size()) &&
                isPlaced;
        }
        return isPlaced;
    }

    AZStd::vector<Hit> SessionComponent::Raycast(
        int clientIndex, const AZStd::string& type, const AZ::Vector3& origin, const AZ::Vector3& direction, double length)
    {
        int index = NETCODE_ANY_TYPE;
        if (!RequireGame() || (!type.empty() && !m_game->FindRecordType(type, index)))
        {
            return {};
        }
        netcode_hit_t found[NETCODE_MAX_HITS];
        const int count = netcode_session_raycast(
            m_game->Handle(), clientIndex, index, ToDoubles(origin).data(), ToDoubles(direction).data(), length, found, NETCODE_MAX_HITS);
        AZStd::vector<Hit> hits;
        for (int at = 0; at < count; ++at)
        {
            hits.push_back(FromC(found[at]));
        }
        return hits;
    }

    bool SessionComponent::ClearPlayerViewpoint(int clientIndex)
    {
        return RequireGame() && netcode_player_set_viewpoint(m_game->Handle(), clientIndex, nullptr);
    }

    Bytes SessionComponent::LoadEngineState(AZ::u64 tick)
    {
        const int size = RequireGame() ? netcode_engine_state_load(m_game->Handle(), tick, nullptr, 0) : 0;
        if (size <= 0)
        {
            return {};
        }
        AZStd::vector<AZ::u8> state(size);
        netcode_engine_state_load(m_game->Handle(), tick, state.data(), state.size());
        return Bytes(state.data(), state.size());
    }

    AZ::u64 SessionComponent::GetHashedTick(int clientIndex)
    {
        uint64_t hash = 0;
        return RequireGame() ? netcode_session_hashed_tick(m_game->Handle(), clientIndex, &hash) : 0;
    }

    AZStd::string SessionComponent::GetHash(int clientIndex)
    {
        uint64_t hash = 0;
        return RequireGame() && netcode_session_hashed_tick(m_game->Handle(), clientIndex, &hash) ? FromC(hash) : "";
    }
} // namespace LibNetcode
