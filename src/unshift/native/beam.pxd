cimport cython
from unshift.native.scoring cimport Grams

ctypedef const unsigned char* Bytes

cdef int OPEN

@cython.final
cdef class Beam:
    cdef Grams grams
    cdef const unsigned char[::1] codes, symbols, commonest
    cdef unsigned char[::1] keys, known
    cdef int length, size, present, width, count
    cdef int[::1] costs, offers, digits, outlooks

    @cython.locals(
        touched=cython.int[::1], weights=cython.int[::1], tally=cython.int[::1], taken=cython.int[::1], count=int,
        places=cython.int[::1], old_keys=Bytes, key=int, plain=int, entry=int, base=int, cost=int, bound=int,
        offered=int, within=int,
    )
    cpdef void settle(self, int letter, int[::1] waiting)
    @cython.locals(gram=int, age=int, weight=int, code=int)
    cdef tuple _touched(self, int letter)
    @cython.locals(code=int, plain=int, paid=int, entry=int, gram=int, place=int, age=int, is_met=cython.bint)
    cdef int _prepare(self, int key, int letter, int[::1] touched, int count, int[::1] places, int[::1] taken) noexcept nogil
    @cython.locals(rank=int, before=int, after=int, index=int, plain=int, cost=int)
    cdef void _look_ahead(self, int key, int[::1] taken, int[::1] waiting) noexcept nogil
    @cython.locals(kept=int, cost=int, offer=int, key=Py_ssize_t, parent=Py_ssize_t, code=Py_ssize_t)
    cdef void _keep(self, Bytes old_keys, int letter, int offered, int bound, int[::1] tally) noexcept nogil
