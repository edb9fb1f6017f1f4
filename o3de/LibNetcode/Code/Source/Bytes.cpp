#include <LibNetcode/Bytes.h>

#include "Errors.h"

#include <AzCore/StringFunc/StringFunc.h>
#include <AzCore/Utils/Utils.h>

#include <charconv>

namespace LibNetcode
{
    Bytes::Bytes(const void* data, size_t size)
        : m_data(static_cast<const AZ::u8*>(data), static_cast<const AZ::u8*>(data) + size)
    {
    }

    Bytes Bytes::FromText(const AZStd::string& text)
    {
        return Bytes(text.data(), text.size());
    }

    Bytes Bytes::FromHex(const AZStd::string& text)
    {
        Bytes bytes;
        for (AZStd::string_view rest = AZ::StringFunc::StripEnds(text, " \t\r\n"); !rest.empty(); rest.remove_prefix(2))
        {
            AZ::u8 byte = 0;
            if (rest.size() < 2 || std::from_chars(rest.data(), rest.data() + 2, byte, 16).ptr != rest.data() + 2)
            {
                Fail("the text is not pairs of hexadecimal digits");
                return {};
            }
            bytes.AppendByte(byte);
        }
        return bytes;
    }

    Bytes Bytes::FromBase64(const AZStd::string& text)
    {
        Bytes bytes;
        const AZStd::string_view digits = AZ::StringFunc::StripEnds(text, " \t\r\n");
        if (!digits.empty() && !AZ::StringFunc::Base64::Decode(bytes.m_data, digits.data(), digits.size()))
        {
            Fail("the text is not base64");
            return {};
        }
        return bytes;
    }

    Bytes Bytes::FromFile(const AZStd::string& path)
    {
        auto contents = AZ::Utils::ReadFile<AZStd::vector<AZ::u8>>(path);
        Bytes bytes;
        if (contents.IsSuccess())
        {
            bytes.m_data = contents.TakeValue();
        }
        else
        {
            Fail(contents.GetError());
        }
        return bytes;
    }

    AZStd::string Bytes::ToText() const
    {
        return AZStd::string(m_data.begin(), m_data.end());
    }

    AZStd::string Bytes::ToBase64() const
    {
        return AZ::StringFunc::Base64::Encode(m_data.data(), m_data.size());
    }

    const AZ::u8* Bytes::GetData() const
    {
        return m_data.data();
    }

    size_t Bytes::GetSize() const
    {
        return m_data.size();
    }

    int Bytes::GetByte(size_t offset) const
    {
        return offset < m_data.size() ? m_data[offset] : -1;
    }

    void Bytes::AppendByte(AZ::u8 byte)
    {
        m_data.push_back(byte);
    }

    void Bytes::Append(const Bytes& more)
    {
        const AZStd::vector<AZ::u8> copy = more.m_data; // since more may be this
        m_data.insert(m_data.end(), copy.begin(), copy.end());
    }

    Bytes Bytes::Slice(size_t offset, size_t count) const
    {
        const size_t start = AZStd::min(offset, m_data.size());
        return Bytes(m_data.data() + start, AZStd::min(count, m_data.size() - start));
    }
} // namespace LibNetcode
