/* Quicker ways through the commonest calls that mypyc's C makes into its runtime and into Python.
 *
 * Each takes the usual case in place and leaves all else, errors included, to the function that it stands for. So the
 * core behaves the same without this file, as it does where the GIL is off or Python counts its references.
 */

#include <Python.h>
#include <CPy.h>
#include <bytearray_extra_ops.h>

#if defined(__clang__)
#define FCB_UNOPTIMIZED __attribute__((optnone, noinline))
#elif defined(__GNUC__)
#define FCB_UNOPTIMIZED __attribute__((optimize("O0")))
#else
#define FCB_UNOPTIMIZED
#endif

#if defined(__GNUC__) || defined(__clang__)
#define FCB_SMALL inline
#define FCB_HOT __attribute__((hot))
#define FCB_BUSY inline FCB_HOT
#else
#define FCB_SMALL
#define FCB_HOT
#define FCB_BUSY
#endif

#if defined(__has_builtin)
#if __has_builtin(__builtin_expect_with_probability)
#define FCB_CHANCE(condition, chance) __builtin_expect_with_probability(!!(condition), 1, chance)
#endif
#endif
#ifndef FCB_CHANCE
#define FCB_CHANCE(condition, chance) (condition)
#endif

#if defined(Py_GIL_DISABLED) || defined(Py_REF_DEBUG) || defined(Py_TRACE_REFS)

#define fcb_allocate(type, size) (type)->tp_alloc(type, 0)
#define fcb_free(object, size) Py_TYPE(object)->tp_free(object)

#else
#define FCB_SHORTCUTS

#if defined(__GNUC__) || defined(__clang__)
#define FCB_INLINE static inline __attribute__((always_inline))
/* Whatever leads to one of these is moved out of the way of play. */
#define FCB_RARE(function) extern __typeof__(function) function __attribute__((cold))
FCB_RARE(CPy_AddTraceback);
FCB_RARE(CPy_AttributeError);
FCB_RARE(CPy_TypeError);
FCB_RARE(CPy_TypeErrorTraceback);
FCB_RARE(CPyLong_AsInt64_);
FCB_RARE(CPyTagged_Add_);
FCB_RARE(CPyTagged_BitwiseLongOp_);
FCB_RARE(CPyTagged_FromInt64);
FCB_RARE(CPyTagged_IsEq_);
FCB_RARE(CPyTagged_IsLt_);
FCB_RARE(CPyTagged_Lshift_);
FCB_RARE(CPyTagged_Rshift_);
FCB_RARE(CPyTagged_Subtract_);
#if defined(__ELF__)
#pragma GCC visibility push(hidden)
#endif
#else
#define FCB_INLINE static inline
#endif

#define FCB_LEAST_NUMBER (-128)
#define FCB_NUMBERS 2048
#define FCB_SIZES 48 /* in words, of the objects that are used again */
#define FCB_MOST_SPARES 128

typedef struct {
    PyObject *first; /* each holds the next where its type was */
    int count;
} FcbSpares;

extern PyObject *fcb_numbers[FCB_NUMBERS];
extern FcbSpares fcb_spares[2][FCB_SIZES]; /* by whether the collector follows them */

void fcb_release(PyObject *object);
PyObject *fcb_new_list(Py_ssize_t size);
char fcb_clear(PyObject *list);
void fcb_drop_apart(void *object);
PyObject *fcb_copy(PyObject *list);
PyObject *fcb_concat(PyObject *first, PyObject *second);
PyObject *fcb_extend(PyObject *list, PyObject *more);
PyObject *fcb_pop(PyObject *list, CPyTagged index);
PyObject *fcb_new_number(int64_t value);
int fcb_is_subtype(PyTypeObject *type, PyTypeObject *base);

#if defined(__ELF__) && (defined(__GNUC__) || defined(__clang__))
#pragma GCC visibility pop
#endif

/* References */

static inline void fcb_drop_mortal(PyObject *object) {
    if (unlikely(--object->ob_refcnt == 0)) fcb_release(object);
}

static inline void fcb_drop(PyObject *object) {
#if PY_VERSION_HEX < 0x030c0000
    fcb_drop_mortal(object);
#else
    if (Py_REFCNT(object) == 1) fcb_drop_mortal(object);
    else Py_DECREF(object);
#endif
}

/* Objects of compiled classes */

FCB_INLINE FcbSpares *fcb_spares_of(PyTypeObject *type, size_t size) {
    if (size / sizeof(void *) >= FCB_SIZES || (size_t)type->tp_basicsize != size) return NULL;
    if (type->tp_dictoffset != 0 || type->tp_weaklistoffset != 0 || type->tp_finalize != NULL) return NULL;
    return &fcb_spares[PyType_IS_GC(type) != 0][size / sizeof(void *)];
}

FCB_INLINE PyObject *fcb_allocate(PyTypeObject *type, size_t size) {
    FcbSpares *spares = fcb_spares_of(type, size);
    PyObject *object;
    if (unlikely(spares == NULL || spares->first == NULL)) return type->tp_alloc(type, 0);
    object = spares->first;
    spares->first = (PyObject *)Py_TYPE(object);
    spares->count--;
    memset(object, 0, size);
    Py_SET_REFCNT(object, 1);
    Py_SET_TYPE(object, type);
    Py_INCREF(type);
    if (PyType_IS_GC(type)) PyObject_GC_Track(object);
    return object;
}

FCB_INLINE void fcb_free(PyObject *object, size_t size) {
    FcbSpares *spares = fcb_spares_of(Py_TYPE(object), size);
    if (unlikely(spares == NULL || spares->count == FCB_MOST_SPARES)) {
        Py_TYPE(object)->tp_free(object);
        return;
    }
    Py_SET_TYPE(object, (PyTypeObject *)spares->first);
    spares->first = object;
    spares->count++;
}

FCB_INLINE int fcb_is_instance(PyObject *object, PyTypeObject *base) {
    PyTypeObject *type = Py_TYPE(object);
    return type == base || type->tp_base == base || fcb_is_subtype(type, base);
}

/* Lists. A tagged index is twice the number, or odd if that is huge. */

FCB_INLINE int fcb_within(PyObject *sequence, CPyTagged index) {
    return likely((index >> 1 | index << (CPY_INT_BITS - 1)) < (size_t)Py_SIZE(sequence));
}

FCB_INLINE PyObject *fcb_item(PyObject *list, size_t index) {
    PyObject *item = PyList_GET_ITEM(list, index);
    Py_INCREF(item);
    return item;
}

FCB_INLINE PyObject *fcb_get(PyObject *list, CPyTagged index) {
    if (fcb_within(list, index)) return fcb_item(list, index >> 1);
    if (index == (CPyTagged)-2 && PyList_GET_SIZE(list) > 0) return fcb_item(list, PyList_GET_SIZE(list) - 1);
    return CPyList_GetItem(list, index);
}

FCB_INLINE PyObject *fcb_borrow(PyObject *list, CPyTagged index) {
    return fcb_within(list, index) ? PyList_GET_ITEM(list, index >> 1) : CPyList_GetItemBorrow(list, index);
}

FCB_INLINE PyObject *fcb_get_64(PyObject *list, int64_t index) {
    if (likely((uint64_t)index < (uint64_t)PyList_GET_SIZE(list))) return fcb_item(list, (size_t)index);
    return CPyList_GetItemInt64(list, index);
}

FCB_INLINE PyObject *fcb_borrow_64(PyObject *list, int64_t index) {
    if (likely((uint64_t)index < (uint64_t)PyList_GET_SIZE(list))) return PyList_GET_ITEM(list, index);
    return CPyList_GetItemInt64Borrow(list, index);
}

FCB_INLINE bool fcb_replace(PyObject *list, size_t index, PyObject *value) {
    PyObject *old = PyList_GET_ITEM(list, index);
    PyList_SET_ITEM(list, index, value);
    fcb_drop(old);
    return true;
}

FCB_INLINE bool fcb_set(PyObject *list, CPyTagged index, PyObject *value) {
    return fcb_within(list, index) ? fcb_replace(list, index >> 1, value) : CPyList_SetItem(list, index, value);
}

FCB_INLINE bool fcb_set_64(PyObject *list, int64_t index, PyObject *value) {
    if (likely((uint64_t)index < (uint64_t)PyList_GET_SIZE(list))) return fcb_replace(list, (size_t)index, value);
    return CPyList_SetItemInt64(list, index, value);
}

FCB_INLINE int fcb_append(PyObject *list, PyObject *item) {
    Py_ssize_t size = PyList_GET_SIZE(list);
    if (unlikely(size >= ((PyListObject *)list)->allocated)) return PyList_Append(list, item);
    Py_INCREF(item);
    PyList_SET_ITEM(list, size, item);
    Py_SET_SIZE(list, size + 1);
    return 0;
}

FCB_INLINE PyObject *fcb_pop_last(PyObject *list) {
    Py_ssize_t size = PyList_GET_SIZE(list);
    if (unlikely(size == 0)) return CPyList_PopLast(list);
    Py_SET_SIZE(list, size - 1);
    return ((PyListObject *)list)->ob_item[size - 1];
}

/* Byte arrays */

FCB_INLINE CPyTagged fcb_get_byte(PyObject *array, CPyTagged index) {
    if (unlikely(!PyByteArray_CheckExact(array) || !fcb_within(array, index))) return CPyByteArray_GetItem(array, index);
    return (CPyTagged)(unsigned char)((PyByteArrayObject *)array)->ob_start[index >> 1] << 1;
}

FCB_INLINE bool fcb_set_byte(PyObject *array, CPyTagged index, CPyTagged value) {
    if (unlikely(!PyByteArray_CheckExact(array) || !fcb_within(array, index) || (value & ~(CPyTagged)0x1fe) != 0)) {
        return CPyByteArray_SetItem(array, index, value);
    }
    ((PyByteArrayObject *)array)->ob_start[index >> 1] = (char)(value >> 1);
    return true;
}

/* Numbers, strings and truth */

static inline PyObject *fcb_number(int64_t value) {
    uint64_t index = (uint64_t)value - (uint64_t)FCB_LEAST_NUMBER;
    if (unlikely(index >= FCB_NUMBERS || fcb_numbers[index] == NULL)) return fcb_new_number(value);
    Py_INCREF(fcb_numbers[index]);
    return fcb_numbers[index];
}

static inline PyObject *fcb_box(CPyTagged value) {
    PyObject *number;
    if (unlikely(CPyTagged_CheckLong(value))) return CPyTagged_LongAsObject(value);
    number = fcb_number(CPyTagged_ShortAsSsize_t(value));
    if (unlikely(number == NULL)) CPyError_OutOfMemory();
    return number;
}

/* Two interned strings are equal only if they are one, and mypyc interns every literal. */
FCB_INLINE char fcb_is_literal(PyObject *text, PyObject *literal, Py_ssize_t length) {
    if (text == literal) return 1;
    return likely(PyUnicode_CHECK_INTERNED(text)) ? 0 : CPyStr_EqualLiteral(text, literal, length);
}

FCB_INLINE char fcb_same_text(PyObject *one, PyObject *other) {
    if (one == other) return 1;
    return likely(PyUnicode_CHECK_INTERNED(one) && PyUnicode_CHECK_INTERNED(other)) ? 0 : CPyStr_Equal(one, other);
}

FCB_INLINE int fcb_is_true(PyObject *object) {
    return object == Py_True ? 1 : object == Py_False || object == Py_None ? 0 : PyObject_IsTrue(object);
}

#ifndef FCB_DEFINING_SHORTCUTS
#undef CPy_DECREF
#undef CPy_DECREF_NO_IMM
#undef CPy_XDECREF
#undef Py_CLEAR
#undef PyObject_TypeCheck
#define CPy_DECREF(object) fcb_drop((PyObject *)(object))
#define CPy_DECREF_NO_IMM(object) fcb_drop_mortal((PyObject *)(object))
#define CPy_DecRef fcb_drop_apart
#define CPy_XDECREF(object) ((object) == NULL ? (void)0 : fcb_drop((PyObject *)(object)))
#define Py_CLEAR(field) do { PyObject *fcb_old = (PyObject *)(field); (field) = NULL; CPy_XDECREF(fcb_old); } while (0)
#define PyObject_TypeCheck(object, base) fcb_is_instance((PyObject *)(object), base)
/* The trash can guards the stack when a chain of many thousands of objects is freed. Compiled classes form none. */
#undef CPy_TRASHCAN_BEGIN
#undef CPy_TRASHCAN_END
#define CPy_TRASHCAN_BEGIN(object, deallocator)
#define CPy_TRASHCAN_END(object)
#define CPyByteArray_GetItem fcb_get_byte
#define CPyByteArray_SetItem fcb_set_byte
#define CPyList_Clear fcb_clear
#define CPyList_Copy fcb_copy
#define CPyList_Extend fcb_extend
#define CPyList_GetItem fcb_get
#define CPyList_GetItemBorrow fcb_borrow
#define CPyList_GetItemInt64 fcb_get_64
#define CPyList_GetItemInt64Borrow fcb_borrow_64
#define CPyList_GetItemShort fcb_get
#define CPyList_GetItemShortBorrow fcb_borrow
#define CPyList_Pop fcb_pop
#define CPyList_PopLast fcb_pop_last
#define CPyList_SetItem fcb_set
#define CPyList_SetItemInt64 fcb_set_64
#define CPyList_SetItemUnsafe PyList_SET_ITEM
#define CPySequence_Concat fcb_concat
#define CPyStr_Equal fcb_same_text
#define CPyStr_EqualLiteral fcb_is_literal
#define CPyTagged_StealAsObject fcb_box
#define PyList_Append fcb_append
#define PyList_New fcb_new_list
#define PyLong_FromLongLong fcb_number
#define PyObject_IsTrue fcb_is_true
#endif

#endif
