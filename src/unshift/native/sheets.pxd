cimport cython
from libc.stdint cimport int64_t

ctypedef const unsigned char* Bytes

cdef int NO_LIMIT

@cython.final
cdef class Sheet:
    cdef int width, total
    cdef int64_t work
    cdef unsigned char[::1] key, tried
    cdef unsigned short[::1] plain
    cdef int[::1] sums, rival_sums, kernel_notes, judge_notes

cdef class Scorer:
    cdef readonly int length, notes

    @cython.locals(
        count=Py_ssize_t, every_key=Bytes, sheet=Sheet, costs=cython.int[::1], index=Py_ssize_t, place=int, limit=int,
        at=Py_ssize_t,
    )
    cpdef tuple cheapest(self, bytes keys, int width, int margin)
    cdef void begin(self, Sheet sheet) noexcept nogil
    cdef int cost(self, Sheet sheet, int slack) noexcept nogil
    cdef void accept(self, Sheet sheet, int total) noexcept nogil
    cdef int cost_of_move(self, Sheet sheet, int first, int second, int slack) noexcept nogil
    cdef void accept_move(self, Sheet sheet, int first, int second, int total) noexcept nogil
