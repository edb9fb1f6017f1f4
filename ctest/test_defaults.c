/* Generated C has the same defaults as the library. */
#include "check.h"
#include "defaults_schema.h"

enum { ORDER_STRUCT = 1, ASK_STRUCT = 2, INPUT_STRUCT = 4 };

int main(void) {
    struct netcode_schema_t *schema = starts_schema_create();
    struct starts_order generated = starts_order_defaults();
    struct starts_order reflected;
    struct netcode_value_info_t value;
    struct netcode_struct_info_t info;
    CHECK(netcode_schema_struct(schema, ORDER_STRUCT, &info) && !strcmp(info.name, "Order"));
    CHECK(netcode_schema_defaults(schema, ORDER_STRUCT, &reflected, sizeof reflected));
    for (int i = 0; i < info.value_count; i++) {
        CHECK(netcode_schema_value(schema, ORDER_STRUCT, i, &value) && !value.is_event);
        /* Bytes are a struct, and C does not say what a copy leaves in the padding at its end. */
        size_t bytes = value.kind == NETCODE_KIND_BYTES ? sizeof(uint32_t) + value.count : value.bytes;
        CHECK(!memcmp((char *)&generated + value.offset, (char *)&reflected + value.offset, bytes));
    }
    CHECK(generated.pack.items[1].worth == 3 && starts_input_defaults().gear == 1);
    CHECK(netcode_schema_value(schema, INPUT_STRUCT, 2, &value) && value.is_event);
    CHECK(netcode_schema_defaults(schema, ASK_STRUCT, NULL, 0));
    CHECK(!netcode_schema_defaults(schema, ORDER_STRUCT, &reflected, 4));
    CHECK_CONTAINS(netcode_last_error(), "and not 4");

    CHECK(starts_text_set(generated.name, sizeof generated.name, "nine byte"));
    CHECK(!starts_text_set(generated.name, sizeof generated.name, "ten bytes!"));
    CHECK(!strcmp(generated.name, "nine byte"));
    netcode_destroy_all();
    return 0;
}
