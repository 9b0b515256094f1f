/* The longer shortcuts, and the spare lists, objects and numbers that they hand out again. The GIL guards them. */

#define FCB_DEFINING_SHORTCUTS
#include "shortcuts.h"

#ifdef FCB_SHORTCUTS

#define LONGEST_SPARE 64
#define DEEPEST 20

PyObject *fcb_numbers[FCB_NUMBERS];
FcbSpares fcb_spares[2][FCB_SIZES];

/* These are live, empty lists that keep their room. */
static PyObject *spare_lists[FCB_MOST_SPARES];
static int spare_count;

static inline void empty(PyListObject *list) {
    while (Py_SIZE(list) > 0) {
        PyObject *item = list->ob_item[Py_SIZE(list) - 1];
        Py_SET_SIZE(list, Py_SIZE(list) - 1);
        if (item != NULL) fcb_drop(item);
    }
}

static CPy_NOINLINE void release_list(PyListObject *list) {
    static int depth; /* past which Python frees nested lists, as it can without running out of stack */
    Py_SET_REFCNT(list, 1);
    if (likely(list->allocated <= LONGEST_SPARE && depth < DEEPEST)) {
        depth++;
        empty(list);
        depth--;
        if (likely(spare_count < FCB_MOST_SPARES)) {
            spare_lists[spare_count++] = (PyObject *)list;
            return;
        }
    }
    Py_DECREF(list);
}

/* The last reference has gone. */
CPy_NOINLINE void fcb_release(PyObject *object) {
    if (PyList_CheckExact(object)) release_list((PyListObject *)object);
#if PY_VERSION_HEX < 0x030d0000
    else Py_TYPE(object)->tp_dealloc(object);
#else
    else _Py_Dealloc(object);
#endif
}

CPy_NOINLINE void fcb_drop_apart(void *object) {
    fcb_drop((PyObject *)object);
}

CPy_NOINLINE char fcb_clear(PyObject *list) {
    if (!PyList_CheckExact(list) || ((PyListObject *)list)->allocated > LONGEST_SPARE) return CPyList_Clear(list);
    empty((PyListObject *)list);
    return 1;
}

/* An empty list with room for so many. */
static inline PyObject *roomy_list(Py_ssize_t room) {
    PyListObject *list = spare_count > 0 && room <= LONGEST_SPARE ? (PyListObject *)spare_lists[--spare_count] : NULL;
    /* A tool such as gc.get_objects() may have taken hold of it. */
    if (likely(list != NULL && Py_REFCNT(list) == 1 && Py_SIZE(list) == 0)) {
        PyObject **items;
        if (likely(list->allocated >= room)) return (PyObject *)list;
        items = (PyObject **)PyMem_Realloc(list->ob_item, room * sizeof(PyObject *));
        if (items != NULL) {
            list->ob_item = items;
            list->allocated = room;
            return (PyObject *)list;
        }
    }
    Py_XDECREF(list);
    list = (PyListObject *)PyList_New(room);
    if (list != NULL) Py_SET_SIZE(list, 0);
    return (PyObject *)list;
}

static inline void add_all(PyObject *list, PyObject *more) {
    Py_ssize_t size = PyList_GET_SIZE(list), count = PyList_GET_SIZE(more), index;
    PyObject **to = ((PyListObject *)list)->ob_item, **from = ((PyListObject *)more)->ob_item;
    for (index = 0; index < count; index++) {
        Py_INCREF(from[index]);
        to[size + index] = from[index];
    }
    Py_SET_SIZE(list, size + count);
}

CPy_NOINLINE PyObject *fcb_new_list(Py_ssize_t size) {
    PyObject *list = size < 0 ? PyList_New(size) : roomy_list(size);
    if (list != NULL && size > 0) {
        memset(((PyListObject *)list)->ob_item, 0, size * sizeof(PyObject *));
        Py_SET_SIZE(list, size);
    }
    return list;
}

/* Making a list can start the collector, whose finalizers could change another. So the room is checked again. */
static inline int has_room(PyObject *list, Py_ssize_t more) {
    return likely(PyList_GET_SIZE(list) + more <= ((PyListObject *)list)->allocated);
}

CPy_NOINLINE PyObject *fcb_copy(PyObject *list) {
    if (likely(PyList_CheckExact(list))) {
        PyObject *copy = roomy_list(PyList_GET_SIZE(list));
        if (copy == NULL) return NULL;
        if (has_room(copy, PyList_GET_SIZE(list))) {
            add_all(copy, list);
            return copy;
        }
        Py_DECREF(copy);
    }
    return CPyList_Copy(list);
}

CPy_NOINLINE PyObject *fcb_concat(PyObject *first, PyObject *second) {
    if (PyList_CheckExact(first) && PyList_CheckExact(second)) {
        PyObject *both = roomy_list(PyList_GET_SIZE(first) + PyList_GET_SIZE(second));
        if (both == NULL) return NULL;
        if (has_room(both, PyList_GET_SIZE(first) + PyList_GET_SIZE(second))) {
            add_all(both, first);
            add_all(both, second);
            return both;
        }
        Py_DECREF(both);
    }
    return CPySequence_Concat(first, second);
}

CPy_NOINLINE PyObject *fcb_extend(PyObject *list, PyObject *more) {
    if (!PyList_CheckExact(more) || !has_room(list, PyList_GET_SIZE(more))) return CPyList_Extend(list, more);
    add_all(list, more);
    Py_RETURN_NONE;
}

CPy_NOINLINE PyObject *fcb_pop(PyObject *list, CPyTagged index) {
    PyObject **place, *item;
    if (!fcb_within(list, index)) return CPyList_Pop(list, index);
    place = ((PyListObject *)list)->ob_item + (index >> 1);
    item = *place;
    Py_SET_SIZE(list, PyList_GET_SIZE(list) - 1);
    memmove(place, place + 1, (PyList_GET_SIZE(list) - (index >> 1)) * sizeof(PyObject *));
    return item;
}

CPy_NOINLINE PyObject *fcb_new_number(int64_t value) {
    uint64_t index = (uint64_t)value - (uint64_t)FCB_LEAST_NUMBER;
    PyObject *number = PyLong_FromLongLong(value);
    if (number != NULL && index < FCB_NUMBERS) {
        Py_INCREF(number);
        fcb_numbers[index] = number;
    }
    return number;
}

CPy_NOINLINE int fcb_is_subtype(PyTypeObject *type, PyTypeObject *base) {
    Py_ssize_t index;
    if (unlikely(type->tp_mro == NULL)) return PyType_IsSubtype(type, base);
    for (index = PyTuple_GET_SIZE(type->tp_mro) - 1; index >= 0; index--) {
        if (PyTuple_GET_ITEM(type->tp_mro, index) == (PyObject *)base) return 1;
    }
    return 0;
}

#endif
