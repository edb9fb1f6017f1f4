/* The samples of docs/encoding.md. */
#include "check.h"
#include "encoding_schema.h"
#include "netcode_bits.h"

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

    CHECK_EQUAL(bytes, 3);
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

struct shot {
    int weapon;
    uint64_t target;
    float from[3], aim[4];
};

static size_t write_shot(const struct shot *shot, uint8_t *packet, size_t capacity) {
    struct netcode_bits_writer_t writer = netcode_bits_writer(packet, capacity);
    netcode_bits_write_int(&writer, shot->weapon, 0, 9);
    netcode_bits_write_varint(&writer, shot->target);
    netcode_bits_write_vector(&writer, shot->from, 3, -512, 512, 100);
    netcode_bits_write_quat(&writer, shot->aim, 10);
    return netcode_bits_written(&writer); /* 0 if anything failed */
}

static int read_shot(struct shot *shot, const uint8_t *packet, size_t bytes) {
    struct netcode_bits_reader_t reader = netcode_bits_reader(packet, bytes);
    shot->weapon = (int)netcode_bits_read_int(&reader, 0, 9);
    shot->target = netcode_bits_read_varint(&reader);
    netcode_bits_read_vector(&reader, shot->from, 3, -512, 512, 100);
    netcode_bits_read_quat(&reader, shot->aim, 10);
    return !reader.error;
}

static void a_shot_is_packed_by_hand(void) {
    struct shot sent = {7, 42, {1.234f, -500, 0}, {0, 0, 0, 1}}, received;
    uint8_t packet[64];
    size_t bytes = write_shot(&sent, packet, sizeof packet);
    CHECK_EQUAL(bytes, 12);
    CHECK(!read_shot(&received, packet, bytes - 1) && read_shot(&received, packet, bytes));
    CHECK(received.weapon == 7 && received.target == 42 && received.from[0] == 1.23f && received.aim[3] == 1);
    CHECK_EQUAL(write_shot(&sent, packet, bytes - 1), 0);
}

static void a_unit_moves_in_fixed_point(void) {
    netcode_fixed_t x = 0, y = 0, heading = NETCODE_FIXED_PI / 6;
    for (int tick = 0; tick < 60; tick++) {
        netcode_fixed_t stride = netcode_fixed_mul(netcode_fixed_from_int(4), netcode_fixed_div(1, 60));
        x = netcode_fixed_add(x, netcode_fixed_mul(stride, netcode_fixed_cos(heading)));
        y = netcode_fixed_add(y, netcode_fixed_mul(stride, netcode_fixed_sin(heading)));
    }
    CHECK(netcode_fixed_abs(y - netcode_fixed_from_int(2)) < 200);
    CHECK(netcode_fixed_abs(netcode_fixed_length(x, y, 0) - netcode_fixed_from_int(4)) < 200);
}

int main(void) {
    RUN(a_shot_is_packed_by_hand);
    RUN(a_unit_moves_in_fixed_point);
    RUN(a_row_travels_whole_and_then_as_a_delta);
    return 0;
}
