/* netcode_bits.h gives the same results as its Go twin, with no library. netcode/bitpack/vectors_test.go describes the
 * file of vectors, whose path is the argument. */
#include "check.h"
#include "netcode_bits.h"

static char name[32], results[256];
static unsigned long long a[5];
static uint8_t argument_bytes[40];

static int is(const char *operation) { return !strcmp(name, operation); }

/* Adds a number to the results. */
static void report(const char *format, unsigned long long value) {
    size_t length = strlen(results);
    snprintf(results + length, sizeof results - length, format, value);
}

static int64_t integer(int i) {
    int64_t value;
    memcpy(&value, &a[i], sizeof value);
    return value;
}

static float single(int i) {
    uint32_t bits = (uint32_t)a[i];
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static double first_double(void) {
    double value;
    memcpy(&value, &a[0], sizeof value);
    return value;
}

static void report_floats(const float *values, int count) {
    for (int i = 0; i < count; i++) {
        uint32_t bits;
        memcpy(&bits, &values[i], sizeof bits);
        report(" %llx", bits);
    }
}

static void report_double(double value) {
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    report(" %llx", bits);
}

static void report_integer(int64_t value) { report(" %llx", (uint64_t)value); }

static void calculate(void) {
    netcode_fixed_t x = integer(0), y = integer(1);
    if (is("add")) report_integer(netcode_fixed_add(x, y));
    if (is("sub")) report_integer(netcode_fixed_sub(x, y));
    if (is("mul")) report_integer(netcode_fixed_mul(x, y));
    if (is("div")) report_integer(netcode_fixed_div(x, y));
    if (is("abs")) report_integer(netcode_fixed_abs(x));
    if (is("sqrt")) report_integer(netcode_fixed_sqrt(x));
    if (is("length")) report_integer(netcode_fixed_length(x, y, integer(2)));
    if (is("sin")) report_integer(netcode_fixed_sin(x));
    if (is("cos")) report_integer(netcode_fixed_cos(x));
    if (is("atan2")) report_integer(netcode_fixed_atan2(x, y));
    if (is("floor")) report_integer(netcode_fixed_from_int(netcode_fixed_floor(x)));
    if (is("from_double")) report_integer(netcode_fixed_from_double(first_double()));
    if (is("to_double")) report_double(netcode_fixed_to_double(x));
}

static void write_value(struct netcode_bits_writer_t *writer) {
    float floats[4] = {single(0), single(1), single(2), single(3)};
    char string[9] = {0};
    memcpy(string, argument_bytes, 8);
    if (is("bits")) netcode_bits_write(writer, a[0], (int)a[1]);
    if (is("int")) netcode_bits_write_int(writer, integer(0), integer(1), integer(2));
    if (is("varint")) netcode_bits_write_varint(writer, a[0]);
    if (is("signed_varint")) netcode_bits_write_signed_varint(writer, integer(0));
    if (is("aligned_bool")) {
        netcode_bits_write_align(writer);
        netcode_bits_write_bool(writer, (int)(a[0] % 2));
    }
    if (is("string")) netcode_bits_write_string(writer, string, (uint32_t)(a[1] % 9));
    if (is("float")) netcode_bits_write_float(writer, single(0));
    if (is("double")) netcode_bits_write_double(writer, first_double());
    if (is("vector")) netcode_bits_write_vector(writer, floats, 2, single(2), single(3), (uint32_t)a[4]);
    if (is("quat")) netcode_bits_write_quat(writer, floats, (int)a[4]);
}

static void read_string(struct netcode_bits_reader_t *reader) {
    char string[9];
    uint64_t packed = 0;
    netcode_bits_read_string(reader, string, (uint32_t)(a[1] % 9));
    for (int i = 0; string[i]; i++) packed |= (uint64_t)(uint8_t)string[i] << 8 * i;
    report(" %llx", packed);
}

static void read_value(struct netcode_bits_reader_t *reader) {
    float floats[4];
    if (is("bits")) report(" %llx", netcode_bits_read(reader, (int)a[1]));
    if (is("int")) report_integer(netcode_bits_read_int(reader, integer(1), integer(2)));
    if (is("varint")) report(" %llx", netcode_bits_read_varint(reader));
    if (is("signed_varint")) report_integer(netcode_bits_read_signed_varint(reader));
    if (is("aligned_bool")) {
        netcode_bits_read_align(reader);
        report_integer(netcode_bits_read_bool(reader));
    }
    if (is("string")) read_string(reader);
    if (is("float")) {
        floats[0] = netcode_bits_read_float(reader);
        report_floats(floats, 1);
    }
    if (is("double")) report_double(netcode_bits_read_double(reader));
    if (is("vector")) {
        netcode_bits_read_vector(reader, floats, 2, single(2), single(3), (uint32_t)a[4]);
        report_floats(floats, 2);
    }
    if (is("quat")) {
        netcode_bits_read_quat(reader, floats, (int)a[4]);
        report_floats(floats, 4);
    }
}

/* It reads from a copy of the exact size, so that a sanitiser sees any read past the end. */
static void read_from(const uint8_t *data, size_t bytes) {
    void *copy = bytes ? memcpy(malloc(bytes), data, bytes) : NULL;
    struct netcode_bits_reader_t reader = netcode_bits_reader(copy, bytes);
    netcode_bits_read(&reader, 3);
    read_value(&reader);
    report_integer(reader.error);
    free(copy);
}

static void pack(void) {
    uint8_t buffer[10];
    memset(buffer, 0xff, sizeof buffer);
    for (int i = 0; i < 40; i++) argument_bytes[i] = (uint8_t)(a[i / 8] >> i % 8 * 8);
    struct netcode_bits_writer_t writer = netcode_bits_writer(buffer, sizeof buffer);
    netcode_bits_write(&writer, 5, 3);
    write_value(&writer);
    report(" %llx [", (unsigned)writer.error);
    for (size_t i = 0; i < netcode_bits_written(&writer); i++) report("%02llx", buffer[i]);
    strcat(results, "]");
    read_from(buffer, netcode_bits_written(&writer));
    read_from(argument_bytes, (size_t)(a[0] % 13));
}

int main(int argc, char **argv) {
    FILE *file = argc == 2 ? fopen(argv[1], "r") : NULL;
    CHECK(file);
    char expected[256];
    int count = 0;
    while (fscanf(file, "%31s %llx %llx %llx %llx %llx =%255[^\r\n]", name, a, a + 1, a + 2, a + 3, a + 4, expected) ==
           7) {
        count++;
        results[0] = 0;
        calculate();
        if (!results[0]) pack();
        if (strcmp(results, expected)) printf("line %d gives%s, and not%s\n", count, results, expected);
        CHECK(!strcmp(results, expected));
    }
    CHECK(count > 0 && feof(file));
    fclose(file);
    printf("%d vectors hold\n", count);
    return 0;
}
