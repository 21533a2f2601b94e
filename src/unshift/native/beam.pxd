cimport cython
from unshift.native.scoring cimport Grams

ctypedef const unsigned char* Bytes

cdef int OPEN, SPREAD, DROPPED

@cython.final
cdef class Beam:
    cdef Grams grams
    cdef const unsigned char[::1] codes, symbols
    cdef unsigned char[::1] keys, known
    cdef int length, size, present, width, count
    cdef int[::1] costs, extended, digits

    @cython.locals(
        touched=cython.int[::1], weights=cython.int[::1], tally=cython.int[::1], taken=cython.int[::1], count=int,
        old_keys=Bytes, least=int, key=int, plain=int,
    )
    cpdef void settle(self, int letter)
    @cython.locals(gram=int, age=int, weight=int, code=int)
    cdef tuple _touched(self, int letter)
    @cython.locals(code=int, plain=int, row=Py_ssize_t, cost=int, entry=int, gram=int, weight=int, place=int, age=int)
    cdef void _extend(self, int key, int letter, int[::1] touched, int[::1] weights, int count, int[::1] taken) noexcept nogil
    @cython.locals(entry=int, bound=int, room=int, kept=int, lag=int, parent=int, code=int)
    cdef void _keep(self, Bytes old_keys, int letter, int least, int[::1] tally) noexcept nogil
