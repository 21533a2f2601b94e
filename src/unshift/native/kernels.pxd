cimport cython
from unshift.native.sheets cimport Sheet

ctypedef const unsigned char[::1] Bytes
ctypedef Py_ssize_t Index

cdef int NO_PLACE

cdef class Kernel:
    cdef readonly int length

    @cython.locals(sheet=Sheet, at=Index)
    cpdef bytes plain(self, bytes key)
    cdef void write(self, Sheet sheet, Index start, Index end) noexcept nogil

cdef class Tableau(Kernel):
    cdef Bytes table
    cdef readonly int values, period
    cdef const int[::1] rows
    cdef unsigned char[::1] places

    @cython.locals(at=Index)
    cdef void _note_places(self, const int[::1] steps) noexcept
    @cython.locals(at=Index, place=int, row=int)
    cpdef dict values_giving(self, dict known)
    @cython.locals(at=Index, place=int, row=int)
    cdef void write(self, Sheet sheet, Index start, Index end) noexcept nogil

cdef class Linear(Kernel):
    cdef Bytes codes, inputs
    cdef int terms
    cdef unsigned int size

    @cython.locals(at=Index, row=Index, term=Index, total=cython.uint)
    cdef void write(self, Sheet sheet, Index start, Index end) noexcept nogil

@cython.locals(letters=cython.int[::1], signs=cython.int[::1], at=Index, step=int)
cpdef void feed_back(int[::1] rows, int[::1] steps, int period, int size)
