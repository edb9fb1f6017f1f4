/* The samples of docs/encoding.md. */
#include "check.h"
#include "encoding_schema.h"

static void a_row_travels_whole_and_then_as_a_delta(void) {
    struct netcode_schema_t *schema = racer_schema_create();
    struct racer_car car = racer_car_defaults();
    car.position[0] = 120.5f, car.position[2] = -40, car.lap = 2;
    CHECK(racer_text_set(car.driver, sizeof car.driver, "Ada"));

    int type = netcode_schema_struct_index(schema, "Car");
    uint8_t packet[NETCODE_MAX_PACKET_SIZE];
    int bytes = netcode_schema_encode(schema, type, &car, NULL, sizeof car, packet, sizeof packet);

    struct racer_car received;
    int taken = netcode_schema_decode(schema, type, &received, NULL, sizeof received, packet, bytes);

    CHECK_EQUAL(sizeof car, 48);
    CHECK_EQUAL(bytes, 12);
    CHECK(taken == bytes && received.position[0] == 120.5f && !strcmp(received.driver, "Ada"));

    struct racer_car baseline = car;
    car.position[0] += 0.25f;
    bytes = netcode_schema_encode(schema, type, &car, &baseline, sizeof car, packet, sizeof packet);

    taken = netcode_schema_decode(schema, type, &received, &received, sizeof received, packet, bytes);

    CHECK_EQUAL(bytes, 2);
    CHECK(taken == bytes && received.position[0] == 120.75f && received.lap == 2);

    CHECK_EQUAL(netcode_schema_decode(schema, type, &received, NULL, sizeof received, packet, bytes), -1);
    CHECK_EQUAL(netcode_last_error_code(), NETCODE_ERROR_MALFORMED);
    memset(packet, 0xee, sizeof packet);
    CHECK_EQUAL(netcode_schema_encode(schema, type, &car, NULL, sizeof car, packet, 11), -1);
    CHECK(netcode_last_error_code() == NETCODE_ERROR_TOO_LARGE && packet[0] == 0xee && packet[11] == 0xee);
    CHECK_EQUAL(netcode_schema_encode(schema, type, &car, NULL, sizeof car, packet, 12), 12);
    CHECK_EQUAL(packet[12], 0xee);
    car.lap = 100;
    CHECK_EQUAL(netcode_schema_encode(schema, type, &car, NULL, sizeof car, packet, sizeof packet), -1);
    CHECK_CONTAINS(netcode_last_error(), "Car.lap");
    CHECK_EQUAL(netcode_schema_max_encoded_bytes(schema, 1), -1);
    netcode_schema_destroy(schema);
}

int main(void) {
    RUN(a_row_travels_whole_and_then_as_a_delta);
    return 0;
}
