/*
 * netcode_fixed.h: fixed-point arithmetic that gives the same result on every platform, for lockstep games.
 *
 * It is inline C99 that also compiles as C++, and needs no library. It uses only integers, so no compiler option can
 * change a result. The Go package netcode/fixed gives the same results.
 *
 * A number is a count of 2^-32, so it runs to about 2.1 billion either way in steps of 2.3e-10. Compare numbers with
 * the usual operators. No argument is an error: a result that does not fit becomes NETCODE_FIXED_MAX or its negative.
 * Angles are in radians.
 *
 * Names that begin netcode_detail_ are not part of the API.
 */
#ifndef NETCODE_FIXED_H
#define NETCODE_FIXED_H

#include <stdint.h>
#include <string.h>

typedef int64_t netcode_fixed_t;

#define NETCODE_FIXED_ONE INT64_C(4294967296)
#define NETCODE_FIXED_PI INT64_C(13493037705)
#define NETCODE_FIXED_MAX INT64_MAX

/* ---- Unsigned arithmetic, in which nothing is undefined ---- */

/* Returns how many bits a value needs, which is 0 for 0. */
static inline int netcode_detail_width(uint64_t value) {
    int width = 0;
    for (int shift = 32; shift > 0; shift /= 2) {
        if (value >> shift) {
            value >>= shift;
            width += shift;
        }
    }
    return width + (int)value;
}

static inline uint64_t netcode_detail_magnitude(int64_t value) {
    return value < 0 ? 0 - (uint64_t)value : (uint64_t)value;
}

/* Gives a magnitude its sign, and saturates. */
static inline int64_t netcode_detail_signed(uint64_t magnitude, int is_negative) {
    int64_t value = magnitude > (uint64_t)INT64_MAX ? INT64_MAX : (int64_t)magnitude;
    return is_negative ? -value : value;
}

/* Returns the low half of a 128-bit product, and stores its high half. */
static inline uint64_t netcode_detail_multiply(uint64_t a, uint64_t b, uint64_t *high) {
    uint64_t a_low = a & UINT32_MAX, a_high = a >> 32;
    uint64_t b_low = b & UINT32_MAX, b_high = b >> 32;
    uint64_t middle = a_high * b_low + (a_low * b_low >> 32);
    uint64_t carried = a_low * b_high + (middle & UINT32_MAX);
    *high = a_high * b_high + (middle >> 32) + (carried >> 32);
    return a * b;
}

/* Returns a * 2^shift / b, rounded down, which must fit. b is from 1 to 2^63. It is long division, with digits as wide
 * as b leaves room for. */
static inline uint64_t netcode_detail_divide(uint64_t a, uint64_t b, int shift) {
    int digit_bits = 64 - netcode_detail_width((b - 1) | 1);
    uint64_t quotient = a / b, remainder = a % b;
    for (; shift > 0; shift -= digit_bits) {
        int bits = shift < digit_bits ? shift : digit_bits;
        remainder <<= bits;
        quotient = quotient << bits | remainder / b;
        remainder %= b;
    }
    return quotient;
}

/* Returns the square root of value * 4^shift, rounded down. Each round takes two bits, and finds one of the root. */
static inline uint64_t netcode_detail_root(uint64_t value, int shift) {
    uint64_t root = 0, remainder = 0;
    for (int i = 0; i < 32 + shift; i++) {
        uint64_t cost = root << 2 | 1; /* what setting the root's next bit adds to its square */
        remainder = remainder << 2 | value >> 62;
        value <<= 2;
        root <<= 1;
        if (remainder >= cost) {
            remainder -= cost;
            root |= 1;
        }
    }
    return root;
}

/* The series below work on "fine" numbers, which are counts of 2^-62 and are less than 4. */
#define NETCODE_DETAIL_FINE_ONE (UINT64_C(1) << 62)
#define NETCODE_DETAIL_FINE_PI UINT64_C(0xc90fdaa22168c235)

static inline uint64_t netcode_detail_fine_product(uint64_t a, uint64_t b) {
    uint64_t high;
    uint64_t low = netcode_detail_multiply(a, b, &high);
    return high << 2 | low >> 62;
}

static inline netcode_fixed_t netcode_detail_from_fine(uint64_t fine, int is_negative) {
    return netcode_detail_signed(((fine >> 29) + 1) >> 1, is_negative);
}

/* Returns the size of an angle as a phase: a count of 2^-64 turns, which wraps as an angle does. */
static inline uint64_t netcode_detail_phase(netcode_fixed_t angle) {
    /* 2^64 / 2 pi, and the first 32 bits of its fraction, which matter only for a very large angle. */
    const uint64_t radian = UINT64_C(0x28be60db9391054a), radian_fraction = 0x7f09d5f4;
    uint64_t size = netcode_detail_magnitude(angle), high;
    uint64_t low = netcode_detail_multiply(size, radian, &high);
    return (high << 32 | low >> 32) + ((size >> 32) * radian_fraction >> 32);
}

/* Folds a phase into the first quarter turn, and sums the Taylor series of its sine from the last term back. */
static inline netcode_fixed_t netcode_detail_sine(uint64_t phase) {
    uint64_t quadrant = phase >> 62, part = phase % NETCODE_DETAIL_FINE_ONE;
    if (quadrant % 2) part = NETCODE_DETAIL_FINE_ONE - part;
    uint64_t x = netcode_detail_fine_product(part, NETCODE_DETAIL_FINE_PI / 2);
    uint64_t square = netcode_detail_fine_product(x, x);
    uint64_t sum = NETCODE_DETAIL_FINE_ONE;
    for (uint64_t n = 15; n > 1; n -= 2)
        sum = NETCODE_DETAIL_FINE_ONE - netcode_detail_fine_product(square, sum) / (n * (n - 1));
    return netcode_detail_from_fine(netcode_detail_fine_product(x, sum), quadrant >= 2);
}

/* Sums the Taylor series for the arc tangent of a ratio of up to a half. The result is fine. */
static inline uint64_t netcode_detail_arc_tangent(uint64_t opposite, uint64_t adjacent) {
    uint64_t x = netcode_detail_divide(opposite, adjacent, 62);
    uint64_t square = netcode_detail_fine_product(x, x);
    uint64_t sum = 0;
    for (int n = 33; n > 0; n -= 2)
        sum = NETCODE_DETAIL_FINE_ONE / (uint64_t)n - netcode_detail_fine_product(square, sum);
    return netcode_detail_fine_product(x, sum);
}

/* ---- Conversions ---- */

static inline netcode_fixed_t netcode_fixed_from_int(int32_t value) { return value * NETCODE_FIXED_ONE; }

/* Returns the largest integer that is not above a number. */
static inline int32_t netcode_fixed_floor(netcode_fixed_t value) {
    return (int32_t)(value / NETCODE_FIXED_ONE - (value % NETCODE_FIXED_ONE < 0));
}

/* Returns the nearest number to a double, or 0 for NaN. Use it for constants and inputs, and not for the results of
 * floating-point arithmetic, which can differ between peers. */
static inline netcode_fixed_t netcode_fixed_from_double(double value) {
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    uint64_t fraction = bits & ((UINT64_C(1) << 52) - 1);
    uint64_t mantissa = fraction | UINT64_C(1) << 52;
    int exponent = (int)(bits >> 52 & 0x7ff) - 1023;
    int shift = 52 - 32 - exponent; /* to the right, which makes the mantissa a count of 2^-32 */
    int is_negative = (int)(bits >> 63);
    if (shift > 53 || (exponent == 1024 && fraction)) return 0;
    if (exponent >= 31) return netcode_detail_signed(UINT64_MAX, is_negative);
    return netcode_detail_signed(shift > 0 ? ((mantissa >> (shift - 1)) + 1) >> 1 : mantissa << -shift, is_negative);
}

/* Converts a number for drawing. */
static inline double netcode_fixed_to_double(netcode_fixed_t value) { return (double)value / 4294967296.0; }

/* ---- Arithmetic ---- */

static inline netcode_fixed_t netcode_fixed_add(netcode_fixed_t a, netcode_fixed_t b) {
    if (b > 0) return a > NETCODE_FIXED_MAX - b ? NETCODE_FIXED_MAX : a + b;
    return a < -NETCODE_FIXED_MAX - b ? -NETCODE_FIXED_MAX : a + b;
}

static inline netcode_fixed_t netcode_fixed_sub(netcode_fixed_t a, netcode_fixed_t b) {
    if (b < 0) return a > NETCODE_FIXED_MAX + b ? NETCODE_FIXED_MAX : a - b;
    return a < -NETCODE_FIXED_MAX + b ? -NETCODE_FIXED_MAX : a - b;
}

static inline netcode_fixed_t netcode_fixed_abs(netcode_fixed_t value) {
    return netcode_detail_signed(netcode_detail_magnitude(value), 0);
}

/* Rounds to the nearest step, and a half away from zero. So a game plays the same in either direction. */
static inline netcode_fixed_t netcode_fixed_mul(netcode_fixed_t a, netcode_fixed_t b) {
    uint64_t high;
    uint64_t low = netcode_detail_multiply(netcode_detail_magnitude(a), netcode_detail_magnitude(b), &high);
    uint64_t product = high >> 31 ? UINT64_MAX : (high << 32 | low >> 32) + (low >> 31 & 1);
    return netcode_detail_signed(product, (a < 0) != (b < 0));
}

/* Rounds as netcode_fixed_mul does. Dividing by 0 saturates, except that 0 / 0 is 0. The arguments may also both be
 * plain integers: netcode_fixed_div(1, 60) is a sixtieth. */
static inline netcode_fixed_t netcode_fixed_div(netcode_fixed_t a, netcode_fixed_t b) {
    uint64_t dividend = netcode_detail_magnitude(a), divisor = netcode_detail_magnitude(b);
    int is_negative = (a < 0) != (b < 0);
    if (dividend == 0) return 0;
    if (dividend >> 31 >= divisor) return netcode_detail_signed(UINT64_MAX, is_negative);
    uint64_t halves = netcode_detail_divide(dividend, divisor, 33);
    return netcode_detail_signed(halves / 2 + halves % 2, is_negative);
}

/* Rounds down. The root of a negative number is 0. */
static inline netcode_fixed_t netcode_fixed_sqrt(netcode_fixed_t value) {
    return value > 0 ? (netcode_fixed_t)netcode_detail_root((uint64_t)value, 16) : 0;
}

/* Returns the length of a vector, even if its square would not fit. It is short by no more than a step and 3 parts in
 * a billion. In two dimensions, z is 0. */
static inline netcode_fixed_t netcode_fixed_length(netcode_fixed_t x, netcode_fixed_t y, netcode_fixed_t z) {
    uint64_t a = netcode_detail_magnitude(x), b = netcode_detail_magnitude(y), c = netcode_detail_magnitude(z);
    int shift = netcode_detail_width((a | b | c) >> 31); /* so that the squares add up in 64 bits */
    a >>= shift, b >>= shift, c >>= shift;
    uint64_t root = netcode_detail_root(a * a + b * b + c * c, 0);
    return netcode_detail_signed(root > UINT64_MAX >> shift ? UINT64_MAX : root << shift, 0);
}

/* ---- Trigonometry. Each result is within one step of the true value ---- */

static inline netcode_fixed_t netcode_fixed_sin(netcode_fixed_t angle) {
    netcode_fixed_t sine = netcode_detail_sine(netcode_detail_phase(angle));
    return angle < 0 ? -sine : sine;
}

static inline netcode_fixed_t netcode_fixed_cos(netcode_fixed_t angle) {
    const uint64_t quarter_turn = UINT64_C(1) << 62;
    return netcode_detail_sine(netcode_detail_phase(angle) + quarter_turn);
}

/* Returns the angle of a vector from the x axis, from -pi to pi. It is 0 if both are 0. */
static inline netcode_fixed_t netcode_fixed_atan2(netcode_fixed_t y, netcode_fixed_t x) {
    uint64_t rise = netcode_detail_magnitude(y), run = netcode_detail_magnitude(x);
    uint64_t lesser = rise < run ? rise : run, greater = rise < run ? run : rise;
    if (greater == 0) return 0;
    if (greater >> 62) lesser /= 2, greater /= 2; /* so that their sum can be a divisor */

    /* The series is slow near the diagonal, so there it measures back from the diagonal. */
    uint64_t angle = 2 * lesser <= greater
                         ? netcode_detail_arc_tangent(lesser, greater)
                         : NETCODE_DETAIL_FINE_PI / 4 - netcode_detail_arc_tangent(greater - lesser, greater + lesser);
    if (rise > run) angle = NETCODE_DETAIL_FINE_PI / 2 - angle;
    if (x < 0) angle = NETCODE_DETAIL_FINE_PI - angle;
    return netcode_detail_from_fine(angle, y < 0);
}

#endif
