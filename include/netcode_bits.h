/*
 * netcode_bits.h: packs values into as few bits as they need, for a game that writes its own packets.
 *
 * It is inline C99 that also compiles as C++, and needs no library. Every platform writes the same bits and reads the
 * same values, as does the Go package netcode/bitpack. It includes netcode_fixed.h, for arithmetic in lockstep.
 *
 * A packet does not describe itself, so the reader must make the same calls as the writer, with the same ranges.
 *
 * Errors. The first failure is kept in the error field, and later calls do nothing. So make all the calls, and check
 * once at the end. A reader needs no trust in its data: it never reads past the end, and each value that it returns is
 * within the range that was asked for, even after a failure.
 *
 * Bits fill each byte from its lowest to its highest, and a value's lowest bit comes first.
 */
#ifndef NETCODE_BITS_H
#define NETCODE_BITS_H

#include "netcode_fixed.h"

#include <stddef.h>

#define NETCODE_BITS_OK 0
#define NETCODE_BITS_PAST_END 1     /* the buffer is full, or the data has run out */
#define NETCODE_BITS_OUT_OF_RANGE 2 /* a value is outside its range or is not a number, or the range is not valid */

/* The limits of a quantised float: its steps_per_unit, and how many steps from zero its range may reach. */
#define NETCODE_BITS_MAX_STEPS_PER_UNIT 16777216
#define NETCODE_BITS_MAX_STEPS 2147483647

/* The limits of the bits in each component of a quaternion. */
#define NETCODE_BITS_MIN_QUAT_BITS 4
#define NETCODE_BITS_MAX_QUAT_BITS 16

struct netcode_bits_writer_t {
    uint8_t *data;
    /* Both are in bits. */
    uint64_t capacity, position;
    /* A NETCODE_BITS code. */
    int error;
};

struct netcode_bits_reader_t {
    const uint8_t *data;
    /* Both are in bits. */
    uint64_t size, position;
    /* A NETCODE_BITS code. */
    int error;
};

/* Starts writing into a buffer of any size and alignment. The buffer need not be cleared. */
static inline struct netcode_bits_writer_t netcode_bits_writer(void *buffer, size_t bytes) {
    struct netcode_bits_writer_t writer = {(uint8_t *)buffer, 8 * (uint64_t)bytes, 0, NETCODE_BITS_OK};
    return writer;
}

static inline struct netcode_bits_reader_t netcode_bits_reader(const void *data, size_t bytes) {
    struct netcode_bits_reader_t reader = {(const uint8_t *)data, 8 * (uint64_t)bytes, 0, NETCODE_BITS_OK};
    return reader;
}

/* Returns how many bytes to send, or 0 if a write has failed. The spare bits of the last byte are zero. */
static inline size_t netcode_bits_written(const struct netcode_bits_writer_t *writer) {
    return writer->error ? 0 : (size_t)((writer->position + 7) / 8);
}

/* Sets an error unless a condition holds or there is one already. Returns whether there is still none. */
static inline int netcode_detail_require(int *error, int holds, int code) {
    if (!holds && !*error) *error = code;
    return !*error;
}

static inline int netcode_detail_in_range(int *error, int holds) {
    return netcode_detail_require(error, holds, NETCODE_BITS_OUT_OF_RANGE);
}

/* ---- Bits ---- */

/* Writes a value that fits in 0 to 64 bits. */
static inline void netcode_bits_write(struct netcode_bits_writer_t *writer, uint64_t value, int bits) {
    netcode_detail_in_range(&writer->error, bits == 64 || (bits >= 0 && bits < 64 && !(value >> bits)));
    int fits = (uint64_t)bits <= writer->capacity - writer->position;
    if (!netcode_detail_require(&writer->error, fits, NETCODE_BITS_PAST_END) || bits == 0) return;

    uint8_t *byte = writer->data + writer->position / 8;
    int used = (int)(writer->position % 8);
    uint64_t kept = used ? *byte & ((1u << used) - 1) : 0;
    *byte = (uint8_t)((kept | value << used) & 0xff);
    for (int done = 8 - used; done < bits; done += 8) *++byte = (uint8_t)(value >> done & 0xff);
    writer->position += (uint64_t)bits;
}

/* Returns 0 on failure. */
static inline uint64_t netcode_bits_read(struct netcode_bits_reader_t *reader, int bits) {
    netcode_detail_in_range(&reader->error, bits >= 0 && bits <= 64);
    int fits = (uint64_t)bits <= reader->size - reader->position;
    if (!netcode_detail_require(&reader->error, fits, NETCODE_BITS_PAST_END) || bits == 0) return 0;

    const uint8_t *byte = reader->data + reader->position / 8;
    int used = (int)(reader->position % 8);
    uint64_t value = (uint64_t)*byte >> used;
    for (int done = 8 - used; done < bits; done += 8) value |= (uint64_t)byte[(done + used) / 8] << done;
    reader->position += (uint64_t)bits;
    return value & UINT64_MAX >> (64 - bits);
}

static inline void netcode_bits_write_bool(struct netcode_bits_writer_t *writer, int value) {
    netcode_bits_write(writer, value != 0, 1);
}

static inline int netcode_bits_read_bool(struct netcode_bits_reader_t *reader) {
    return (int)netcode_bits_read(reader, 1);
}

/* Pads with zeros to the next whole byte. */
static inline void netcode_bits_write_align(struct netcode_bits_writer_t *writer) {
    netcode_bits_write(writer, 0, (int)((8 - writer->position % 8) % 8));
}

static inline void netcode_bits_read_align(struct netcode_bits_reader_t *reader) {
    uint64_t padding = netcode_bits_read(reader, (int)((8 - reader->position % 8) % 8));
    netcode_detail_in_range(&reader->error, padding == 0);
}

/* ---- Integers ---- */

/* Converts from two's complement, which a cast need not do. */
static inline int64_t netcode_detail_int64(uint64_t bits) { return bits >> 63 ? -(int64_t)~bits - 1 : (int64_t)bits; }

/* Writes an integer from min to max, in the bits that max - min needs. So 0 to 100 takes 7, and 5 to 5 takes none. It
 * also serves for a netcode_fixed_t. */
static inline void netcode_bits_write_int(struct netcode_bits_writer_t *writer, int64_t value, int64_t min,
                                          int64_t max) {
    netcode_detail_in_range(&writer->error, value >= min && value <= max);
    netcode_bits_write(writer, (uint64_t)value - (uint64_t)min, netcode_detail_width((uint64_t)max - (uint64_t)min));
}

/* Returns min on failure. */
static inline int64_t netcode_bits_read_int(struct netcode_bits_reader_t *reader, int64_t min, int64_t max) {
    uint64_t span = (uint64_t)max - (uint64_t)min;
    netcode_detail_in_range(&reader->error, min <= max);
    uint64_t above = netcode_bits_read(reader, netcode_detail_width(span));
    return netcode_detail_in_range(&reader->error, above <= span) ? netcode_detail_int64((uint64_t)min + above) : min;
}

/* Writes a number that is usually small, in 8 bits for every 7 that it needs. This is LEB128. */
static inline void netcode_bits_write_varint(struct netcode_bits_writer_t *writer, uint64_t value) {
    for (; value > 0x7f; value >>= 7) netcode_bits_write(writer, (value & 0x7f) | 0x80, 8);
    netcode_bits_write(writer, value, 8);
}

/* Returns 0 on failure. */
static inline uint64_t netcode_bits_read_varint(struct netcode_bits_reader_t *reader) {
    uint64_t value = 0;
    for (int shift = 0;; shift += 7) {
        uint64_t byte = netcode_bits_read(reader, 8);
        if (!netcode_detail_in_range(&reader->error, shift < 63 || byte <= 1)) return 0;
        value |= (byte & 0x7f) << shift;
        if (byte <= 0x7f) return value;
    }
}

/* Writes a number that is usually near zero. 0, -1, 1, -2 and so on go as the varints 0, 1, 2, 3. */
static inline void netcode_bits_write_signed_varint(struct netcode_bits_writer_t *writer, int64_t value) {
    uint64_t doubled = (uint64_t)value << 1;
    netcode_bits_write_varint(writer, value < 0 ? ~doubled : doubled);
}

static inline int64_t netcode_bits_read_signed_varint(struct netcode_bits_reader_t *reader) {
    uint64_t zigzag = netcode_bits_read_varint(reader);
    return netcode_detail_int64(zigzag % 2 ? ~(zigzag / 2) : zigzag / 2);
}

/* ---- Bytes and strings ---- */

/* Writes bytes whose count the reader knows. */
static inline void netcode_bits_write_bytes(struct netcode_bits_writer_t *writer, const void *data, size_t bytes) {
    int fits = bytes <= (writer->capacity - writer->position) / 8;
    if (!netcode_detail_require(&writer->error, fits, NETCODE_BITS_PAST_END)) return;
    for (size_t i = 0; i < bytes; i++) netcode_bits_write(writer, ((const uint8_t *)data)[i], 8);
}

/* Gives zeros on failure. */
static inline void netcode_bits_read_bytes(struct netcode_bits_reader_t *reader, void *data, size_t bytes) {
    netcode_detail_require(&reader->error, bytes <= (reader->size - reader->position) / 8, NETCODE_BITS_PAST_END);
    for (size_t i = 0; i < bytes; i++) ((uint8_t *)data)[i] = (uint8_t)netcode_bits_read(reader, 8);
}

/* Writes the length of a string of up to max_length bytes, and then those bytes. */
static inline void netcode_bits_write_string(struct netcode_bits_writer_t *writer, const char *string,
                                             uint32_t max_length) {
    size_t length = strlen(string);
    netcode_bits_write_int(writer, (int64_t)length, 0, max_length);
    netcode_bits_write_bytes(writer, string, length);
}

/* Reads into a buffer of max_length + 1 bytes. The string always ends with a zero, and is empty on failure. It need not
 * be UTF-8. */
static inline void netcode_bits_read_string(struct netcode_bits_reader_t *reader, char *string, uint32_t max_length) {
    size_t length = (size_t)netcode_bits_read_int(reader, 0, max_length);
    netcode_bits_read_bytes(reader, string, length);
    string[length] = 0;
    if (!netcode_detail_in_range(&reader->error, strlen(string) == length)) string[0] = 0;
}

/* ---- Floats ----
 *
 * NaN and the infinities are out of every range, so that a peer cannot put one into a game. They are told by their
 * bits, since an option such as -ffast-math removes a comparison that looks for them. */

static inline uint32_t netcode_detail_float_bits(float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

static inline int netcode_detail_is_finite(uint32_t float_bits) { return (float_bits >> 23 & 0xff) != 0xff; }

/* Writes a float exactly, in 32 bits. */
static inline void netcode_bits_write_float(struct netcode_bits_writer_t *writer, float value) {
    uint32_t bits = netcode_detail_float_bits(value);
    netcode_detail_in_range(&writer->error, netcode_detail_is_finite(bits));
    netcode_bits_write(writer, bits, 32);
}

/* Returns 0 on failure. */
static inline float netcode_bits_read_float(struct netcode_bits_reader_t *reader) {
    uint32_t bits = (uint32_t)netcode_bits_read(reader, 32);
    float value = 0;
    if (netcode_detail_in_range(&reader->error, netcode_detail_is_finite(bits))) memcpy(&value, &bits, sizeof value);
    return value;
}

/* Writes a double exactly, in 64 bits. */
static inline void netcode_bits_write_double(struct netcode_bits_writer_t *writer, double value) {
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    netcode_detail_in_range(&writer->error, (bits >> 52 & 0x7ff) != 0x7ff);
    netcode_bits_write(writer, bits, 64);
}

/* Returns 0 on failure. */
static inline double netcode_bits_read_double(struct netcode_bits_reader_t *reader) {
    uint64_t bits = netcode_bits_read(reader, 64);
    double value = 0;
    if (netcode_detail_in_range(&reader->error, (bits >> 52 & 0x7ff) != 0x7ff)) memcpy(&value, &bits, sizeof value);
    return value;
}

/* Returns a float as the nearest whole number of steps, with a half rounded away from zero. The product has at most 48
 * significant bits, so it is exact in a double. A fused multiply-add or a wider register therefore changes nothing. */
static inline int64_t netcode_detail_steps(int *error, float value, uint32_t steps_per_unit) {
    int is_valid = netcode_detail_is_finite(netcode_detail_float_bits(value)) && steps_per_unit >= 1 &&
                   steps_per_unit <= NETCODE_BITS_MAX_STEPS_PER_UNIT;
    double steps = is_valid ? (double)value * steps_per_unit : 0;
    is_valid = is_valid && steps >= -NETCODE_BITS_MAX_STEPS && steps <= NETCODE_BITS_MAX_STEPS;
    netcode_detail_in_range(error, is_valid);
    return is_valid ? (int64_t)(steps < 0 ? steps - 0.5 : steps + 0.5) : 0;
}

/* Writes a float from min to max, rounded to the nearest of steps_per_unit steps in each unit. With 100 steps, -10 to
 * 10 has 2,001 values and takes 11 bits. Zero and the other whole numbers stay exact. */
static inline void netcode_bits_write_quantised(struct netcode_bits_writer_t *writer, float value, float min, float max,
                                                uint32_t steps_per_unit) {
    int64_t steps = netcode_detail_steps(&writer->error, value, steps_per_unit);
    int64_t low = netcode_detail_steps(&writer->error, min, steps_per_unit);
    int64_t high = netcode_detail_steps(&writer->error, max, steps_per_unit);
    netcode_bits_write_int(writer, steps, low, high);
}

/* Returns min on failure. */
static inline float netcode_bits_read_quantised(struct netcode_bits_reader_t *reader, float min, float max,
                                                uint32_t steps_per_unit) {
    int64_t low = netcode_detail_steps(&reader->error, min, steps_per_unit);
    int64_t high = netcode_detail_steps(&reader->error, max, steps_per_unit);
    int64_t steps = netcode_bits_read_int(reader, low, high);
    if (reader->error) return min;
    float value = (float)((double)steps / steps_per_unit);
    return value < min ? min : value > max ? max : value; /* a bound need not be on a step */
}

/* Writes the components of a vector as quantised floats with one range. */
static inline void netcode_bits_write_vector(struct netcode_bits_writer_t *writer, const float *vector, int count,
                                             float min, float max, uint32_t steps_per_unit) {
    for (int i = 0; i < count; i++) netcode_bits_write_quantised(writer, vector[i], min, max, steps_per_unit);
}

static inline void netcode_bits_read_vector(struct netcode_bits_reader_t *reader, float *vector, int count, float min,
                                            float max, uint32_t steps_per_unit) {
    for (int i = 0; i < count; i++) vector[i] = netcode_bits_read_quantised(reader, min, max, steps_per_unit);
}

/* ---- Rotations ----
 *
 * A unit quaternion's largest component follows from the others, so only its index is sent. q and -q are the same
 * rotation, so that component can be made positive. The others then lie within 1 / sqrt(2) of zero.
 *
 * The arithmetic is on integers: each component is a count of 2^-24. */

#define NETCODE_DETAIL_QUAT_ONE INT64_C(16777216)
#define NETCODE_DETAIL_ROOT_TWO 92682 /* in 65,536ths */

/* Returns the highest value that a component of some bits has on the wire. One value is unused, so that 0 is exact. */
static inline int64_t netcode_detail_quat_limit(int *error, int bits) {
    int is_valid = bits >= NETCODE_BITS_MIN_QUAT_BITS && bits <= NETCODE_BITS_MAX_QUAT_BITS;
    return netcode_detail_in_range(error, is_valid) ? (INT64_C(1) << (bits - 1)) - 1 : 1;
}

/* Divides by a positive number, and rounds a half away from zero. */
static inline int64_t netcode_detail_nearest(int64_t dividend, int64_t divisor) {
    return (dividend < 0 ? dividend - divisor / 2 : dividend + divisor / 2) / divisor;
}

/* Writes a rotation, in the order x, y, z, w, in 2 + 3 * bits bits. With bits at 10, it is right to 0.3 degrees.
 * Its length must be from 0.5 to 2, and is made 1. */
static inline void netcode_bits_write_quat(struct netcode_bits_writer_t *writer, const float quat[4], int bits) {
    const int64_t one = NETCODE_DETAIL_QUAT_ONE;
    int64_t limit = netcode_detail_quat_limit(&writer->error, bits);
    int64_t q[4];
    uint64_t square = 0;
    int largest = 0;
    for (int i = 0; i < 4; i++) {
        q[i] = netcode_detail_steps(&writer->error, quat[i], (uint32_t)one);
        square += (uint64_t)(q[i] * q[i]);
        if (q[i] * q[i] > q[largest] * q[largest]) largest = i;
    }
    int64_t length = (int64_t)netcode_detail_root(square, 0);
    if (!netcode_detail_in_range(&writer->error, length >= one / 2 && length <= 2 * one)) return;

    int64_t scale = (q[largest] < 0 ? -limit : limit) * NETCODE_DETAIL_ROOT_TWO;
    netcode_bits_write(writer, (uint64_t)largest, 2);
    for (int i = 1; i < 4; i++) {
        int64_t component = netcode_detail_nearest(q[(largest + i) % 4] * scale, length * 65536);
        netcode_bits_write_int(writer, component, -limit, limit);
    }
}

/* Gives a quaternion of length 1, which on failure is no rotation. */
static inline void netcode_bits_read_quat(struct netcode_bits_reader_t *reader, float quat[4], int bits) {
    const int64_t one = NETCODE_DETAIL_QUAT_ONE;
    int64_t limit = netcode_detail_quat_limit(&reader->error, bits);
    int largest = (int)netcode_bits_read(reader, 2);
    int64_t rest = one * one; /* becomes the square of the largest component */
    for (int i = 1; i < 4; i++) {
        int64_t sent = netcode_bits_read_int(reader, -limit, limit);
        int64_t component = netcode_detail_nearest(sent * one * 65536, limit * NETCODE_DETAIL_ROOT_TWO);
        quat[(largest + i) % 4] = (float)component / (float)one;
        rest -= component * component;
    }
    if (netcode_detail_in_range(&reader->error, rest >= 0)) {
        quat[largest] = (float)netcode_detail_root((uint64_t)rest, 0) / (float)one;
    } else {
        quat[0] = quat[1] = quat[2] = 0;
        quat[3] = 1;
    }
}

#endif
