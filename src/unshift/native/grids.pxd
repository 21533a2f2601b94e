cimport cython
from unshift.native.kernels cimport Kernel
from unshift.native.sheets cimport Sheet

ctypedef const unsigned char[::1] Bytes
ctypedef Py_ssize_t Index

cdef class Grid(Kernel):
    cdef Bytes text
    cdef bint in_blocks

    @cython.locals(width=Index, row=Index, at=Index, is_short=bint, notes=Index, source=Index, place=Index)
    cdef void write(self, Sheet sheet, Index start, Index end) noexcept nogil

@cython.locals(height=int, long_columns=int, sizes=Index, starts=Index, rank=Index, column=Index, done=int, notes=Index)
cdef void note_columns(Sheet sheet, int first, int width, int length, bint in_blocks) noexcept nogil

cdef class Twice(Kernel):
    cdef Bytes text
    cdef int width

    @cython.locals(first=cython.uint, second=cython.uint, at=cython.uint, between=cython.uint)
    cdef void write(self, Sheet sheet, Index start, Index end) noexcept nogil

cdef class PairedGrid(Kernel):
    cdef Bytes digits
    cdef int side

    @cython.locals(width=Index, row=Index, column=Index, cell=Index, at=Index)
    cdef void write(self, Sheet sheet, Index start, Index end) noexcept nogil

cdef class Strips(Kernel):
    cdef Bytes text, columns
    cdef const int[::1] depths, heights

    @cython.locals(done=int, column=int, rank=int, at=Index)
    cdef void write(self, Sheet sheet, Index start, Index end) noexcept nogil

cdef class Listed(Kernel):
    cdef Bytes texts

    @cython.locals(offset=Index, at=Index)
    cdef void write(self, Sheet sheet, Index start, Index end) noexcept nogil

cdef class Fence(Kernel):
    cdef Bytes text

    @cython.locals(rails=int, period=int, offset=int, rail=int, at=int, phase=int)
    cdef void write(self, Sheet sheet, Index start, Index end) noexcept nogil
