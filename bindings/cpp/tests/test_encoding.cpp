// The schema's codec with no session.
#include "game.hpp"

#include "starts_schema.h"

TEST(a_struct_is_encoded_whole_and_against_a_baseline) {
    netcode::Schema schema(starts_schema_create());
    int order = *schema.struct_index("Order");
    std::vector<uint8_t> packet(static_cast<size_t>(*schema.max_encoded_bytes(order)));
    starts_order first{}, received{};
    first.plain = 1000;
    first.tenth = 0.5f;
    int whole = *schema.encode(order, first, packet.data(), packet.size());
    EXPECT(*schema.decode(order, received, packet) == whole && received.plain == 1000);

    starts_order second = first;
    second.plain++;
    EXPECT(*schema.encode(order, second, packet.data(), packet.size(), &first) < whole);
    EXPECT(schema.decode(order, received, packet).error().code == netcode::ErrorCode::malformed);
    EXPECT(schema.decode(order, received, packet, &received) && received.plain == 1001 && received.tenth == 0.5f);
    EXPECT(schema.encode(order, second, packet.data(), 1).error().code == netcode::ErrorCode::too_large);
    EXPECT(!schema.struct_index("Odour"));
}
