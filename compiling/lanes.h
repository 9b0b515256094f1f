/* The busiest functions of policies/learned/arithmetic.py, which says what each does. Practice is mostly these.
 *
 * As with the shortcuts, each leaves to the function that it stands for whatever is out of range.
 */

#define FCB_ARITHMETIC(name) CPyDef_arithmetic___##name

#if !defined(FCB_SHORTCUTS) || !PY_LITTLE_ENDIAN

#define fcb_lane_at FCB_ARITHMETIC(lane_at)
#define fcb_add_to_lane FCB_ARITHMETIC(add_to_lane)
#define fcb_add_to_lanes FCB_ARITHMETIC(add_to_lanes)
#define fcb_upper_half FCB_ARITHMETIC(upper_half)
#define fcb_sum_of_bytes FCB_ARITHMETIC(sum_of_bytes)
#define fcb_sum_of_rows FCB_ARITHMETIC(sum_of_rows)
#define fcb_add_to_rows FCB_ARITHMETIC(add_to_rows)

#else

#define FCB_LANES 32
#define FCB_ZERO 0x80000000u
#define FCB_BYTES(bytes) ((unsigned char *)PyBytes_AS_STRING(bytes))
#define FCB_ARRAY(array) ((unsigned char *)((PyByteArrayObject *)(array))->ob_start)

/* It has an item of this size at that index. */
FCB_INLINE int fcb_holds(PyObject *sequence, int64_t index, size_t size) {
    return likely((uint64_t)index < (size_t)Py_SIZE(sequence) / size);
}

FCB_INLINE uint32_t fcb_word(const unsigned char *words, size_t index) {
    uint32_t word;
    memcpy(&word, words + 4 * index, 4);
    return word;
}

FCB_INLINE void fcb_add_to_word(unsigned char *words, size_t index, uint32_t more) {
    more += fcb_word(words, index);
    memcpy(words + 4 * index, &more, 4);
}

FCB_INLINE size_t fcb_row(PyObject *pairs, int64_t index) {
    return FCB_ARRAY(pairs)[2 * index] | (size_t)FCB_ARRAY(pairs)[2 * index + 1] << 8;
}

FCB_INLINE int64_t fcb_lane_at(PyObject *lanes, int64_t lane) {
    if (!fcb_holds(lanes, lane, 4)) return FCB_ARITHMETIC(lane_at)(lanes, lane);
    return (int64_t)fcb_word(FCB_ARRAY(lanes), lane) - FCB_ZERO;
}

FCB_INLINE char fcb_add_to_lane(PyObject *lanes, int64_t lane, int64_t more) {
    if (!fcb_holds(lanes, lane, 4)) return FCB_ARITHMETIC(add_to_lane)(lanes, lane, more);
    fcb_add_to_word(FCB_ARRAY(lanes), lane, (uint32_t)more);
    return 1;
}

static inline char fcb_add_to_lanes(PyObject *lanes, PyObject *which, int64_t more) {
    Py_ssize_t at;
    for (at = 0; at < Py_SIZE(which); at++) {
        if (fcb_add_to_lane(lanes, FCB_ARRAY(which)[at], more) != 1) return 2;
    }
    return 1;
}

FCB_INLINE int64_t fcb_upper_half(PyObject *lanes, int64_t lane) {
    if (!fcb_holds(lanes, lane, 4)) return FCB_ARITHMETIC(upper_half)(lanes, lane);
    return (int64_t)(fcb_word(FCB_BYTES(lanes), lane) >> 16) - 0x8000;
}

static inline int64_t fcb_sum_of_bytes(PyObject *numbers, PyObject *which, int64_t count) {
    const unsigned char *from = FCB_BYTES(numbers), *places = FCB_ARRAY(which);
    size_t size = Py_SIZE(numbers);
    int64_t total = 0, at;
    if (!fcb_holds(which, count - 1, 1)) return FCB_ARITHMETIC(sum_of_bytes)(numbers, which, count);
    for (at = 0; at < count; at++) {
        if (unlikely(places[at] >= size)) return FCB_ARITHMETIC(sum_of_bytes)(numbers, which, count);
        total += from[places[at]];
    }
    return total;
}

static inline PyObject *fcb_sum_of_rows(PyObject *table, PyObject *pairs, int64_t count) {
    uint64_t totals[FCB_LANES] = {0}, carry = 0;
    uint32_t lanes[FCB_LANES];
    int64_t at;
    int lane;
    if (!fcb_holds(pairs, count - 1, 2)) return FCB_ARITHMETIC(sum_of_rows)(table, pairs, count);
    for (at = 0; at < count; at++) {
        size_t row = fcb_row(pairs, at);
        if (!fcb_holds(table, row, sizeof lanes)) return FCB_ARITHMETIC(sum_of_rows)(table, pairs, count);
        memcpy(lanes, FCB_BYTES(table) + row * sizeof lanes, sizeof lanes);
        for (lane = 0; lane < FCB_LANES; lane++) totals[lane] += lanes[lane];
    }
    for (lane = 0; lane < FCB_LANES; lane++) {
        carry = (carry >> 32) + totals[lane] + FCB_ZERO + 0x8000;
        lanes[lane] = (uint32_t)carry;
    }
    return PyBytes_FromStringAndSize((char *)lanes, sizeof lanes);
}

/* No lane of a tally overflows, so none carries into the next. */
static inline char fcb_add_to_rows(PyObject *tally, PyObject *pairs, int64_t count, PyObject *lanes) {
    uint32_t more[FCB_LANES];
    int64_t at;
    int lane, fits = fcb_holds(pairs, count - 1, 2) && Py_SIZE(lanes) == sizeof more;
    for (at = 0; fits && at < count; at++) fits = fcb_holds(tally, fcb_row(pairs, at), sizeof more + 4);
    if (!fits) return FCB_ARITHMETIC(add_to_rows)(tally, pairs, count, lanes);
    for (lane = 0; lane < FCB_LANES; lane++) more[lane] = fcb_word(FCB_ARRAY(lanes), lane) - FCB_ZERO;
    for (at = 0; at < count; at++) {
        unsigned char *row = FCB_ARRAY(tally) + fcb_row(pairs, at) * (sizeof more + 4);
        for (lane = 0; lane < FCB_LANES; lane++) fcb_add_to_word(row, lane, more[lane]);
        fcb_add_to_word(row, FCB_LANES, 1);
    }
    return 1;
}

#endif
