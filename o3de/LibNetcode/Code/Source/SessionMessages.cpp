// The session's requests that make or take the fields of an input or a message.
#include "SessionComponent.h"

#include "Convert.h"
#include "Errors.h"

namespace LibNetcode
{
    Fields SessionComponent::NewInput()
    {
        return RequireGame() ? m_game->NewFields(NETCODE_STRUCT_INPUT, {}) : Fields();
    }

    Fields SessionComponent::NewMessage(const AZStd::string& messageType)
    {
        return RequireGame() ? m_game->NewFields(NETCODE_STRUCT_MESSAGE, messageType) : Fields();
    }

    Fields SessionComponent::NewResponse(const AZStd::string& messageType)
    {
        return RequireGame() ? m_game->NewFields(NETCODE_STRUCT_RESPONSE, messageType) : Fields();
    }

    Fields SessionComponent::NewRow(const AZStd::string& type)
    {
        return RequireGame() ? m_game->NewFields(NETCODE_STRUCT_RECORD, type) : Fields();
    }

    static bool CanEncode(const Game& game, const Fields& fields, const Fields& baseline)
    {
        const Layout* layout = fields.GetLayout();
        if (!game.Accepts(fields, layout ? layout->m_kind : NETCODE_STRUCT_RECORD))
        {
            return false;
        }
        const Layout* other = baseline.GetLayout();
        return !other ||
               (game.Accepts(baseline, layout->m_kind) && (other->m_index == layout->m_index || Fail("the baseline is of another type")));
    }

    Bytes SessionComponent::Encode(const Fields& fields, const Fields& baseline)
    {
        if (!RequireGame() || !CanEncode(*m_game, fields, baseline))
        {
            return {};
        }
        const Layout& layout = *fields.GetLayout();
        AZStd::vector<AZ::u8> out(AZStd::max(1, netcode_schema_max_encoded_bytes(m_game->GetSchema(), layout.m_index)));
        const int size = netcode_schema_encode(
            m_game->GetSchema(), layout.m_index, fields.GetData(), baseline.GetData(), layout.m_bytes, out.data(), out.size());
        return Bytes(out.data(), AZStd::max(0, size));
    }

    int SessionComponent::Decode(const Fields& fields, const Fields& baseline, const Bytes& data)
    {
        if (!RequireGame() || !CanEncode(*m_game, fields, baseline) || (!fields.GetWritableData() && !Fail("the fields are read-only")))
        {
            return -1;
        }
        const Layout& layout = *fields.GetLayout();
        return netcode_schema_decode(
            m_game->GetSchema(), layout.m_index, fields.GetWritableData(), baseline.GetData(), layout.m_bytes, data.GetData(),
            data.GetSize());
    }

    bool SessionComponent::SetInput(const Fields& input)
    {
        return RequireGame() && m_game->Accepts(input, NETCODE_STRUCT_INPUT) &&
               netcode_input_set(m_game->Handle(), input.GetData(), input.GetLayout()->m_bytes);
    }

    Fields SessionComponent::GetInput(int clientIndex)
    {
        return RequireGame() ? m_game->GetInput(clientIndex) : Fields();
    }

    bool SessionComponent::IsInputMissing(int clientIndex)
    {
        int isMissing = 0;
        return !RequireGame() || !netcode_input_get(m_game->Handle(), clientIndex, &isMissing) || isMissing;
    }

    bool SessionComponent::Send(int to, const Fields& message)
    {
        return SendWithOptions(to, message, {});
    }

    bool SessionComponent::SendWithOptions(int to, const Fields& message, const SendOptions& options)
    {
        netcode_send_options_t converted;
        const Layout* layout = message.GetLayout();
        return RequireGame() && m_game->Accepts(message, NETCODE_STRUCT_MESSAGE) && ToC(options, converted) &&
               netcode_message_send(m_game->Handle(), to, layout->m_type, message.GetData(), layout->m_bytes, &converted);
    }

    bool SessionComponent::SendBytes(int to, const AZStd::string& channel, const Bytes& data)
    {
        return SendBytesWithOptions(to, channel, data, {});
    }

    bool SessionComponent::SendBytesWithOptions(int to, const AZStd::string& channel, const Bytes& data, const SendOptions& options)
    {
        netcode_send_options_t converted;
        const int index = FindChannel(channel);
        return index >= 0 && ToC(options, converted) &&
               netcode_channel_send(m_game->Handle(), to, index, data.GetData(), data.GetSize(), &converted);
    }

    AZStd::string SessionComponent::SendRequest(int to, const Fields& message, const SendOptions& options)
    {
        netcode_send_options_t converted;
        if (!RequireGame() || !m_game->Accepts(message, NETCODE_STRUCT_MESSAGE) || !ToC(options, converted))
        {
            return "0";
        }
        const Layout& layout = *message.GetLayout();
        return FromC(netcode_request_send(m_game->Handle(), to, layout.m_type, message.GetData(), layout.m_bytes, &converted));
    }

    bool SessionComponent::Respond(const AZStd::string& requestId, const Fields& response)
    {
        uint64_t id = 0;
        return RequireGame() && m_game->Accepts(response, NETCODE_STRUCT_RESPONSE) && ToC(requestId, id) &&
               netcode_request_respond(m_game->Handle(), id, response.GetData(), response.GetLayout()->m_bytes);
    }

    int SessionComponent::GetAllBut(int clientIndex)
    {
        return netcode_to_all_but(clientIndex);
    }

    int SessionComponent::FindChannel(const AZStd::string& channel)
    {
        int index = -1;
        return RequireGame() && m_game->FindChannel(channel, index) ? index : -1;
    }
} // namespace LibNetcode
