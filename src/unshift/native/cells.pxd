cimport cython
from unshift.native.kernels cimport Kernel
from unshift.native.sheets cimport Sheet

ctypedef const unsigned char[::1] Bytes
ctypedef Py_ssize_t Index

cdef int _BLANK, _WORD_BREAK, _NO_LETTER

cdef class Square(Kernel):
    cdef Bytes letters, cells

    @cython.locals(at=Index, cell=int, entry=Index, first=cython.uchar, second=cython.uchar)
    cdef void write(self, Sheet sheet, Index start, Index end) noexcept nogil

cdef class Fractions(Kernel):
    cdef const int[::1] sources
    cdef Bytes squares, coordinates
    cdef int side, digits, size

    @cython.locals(digits=Index, size=Index, square=Index, cell=Index, notes=Index, digit=Index, at=Index)
    cdef void write(self, Sheet sheet, Index start, Index end) noexcept nogil

cdef class Sliding(Kernel):
    cdef Bytes letters, prices
    cdef int period
    cdef bint keys_plain, keys_cipher

    @cython.locals(column=Index, at=Index, cell=Index)
    cdef void write(self, Sheet sheet, Index start, Index end) noexcept nogil
    @cython.locals(
        backwards=cython.short[64], sums=cython.short[32], cell=int, price=int, column=Index, rows=Index, shift=Index,
        row=Index, first=Index, best=Index,
    )
    cdef void _note_shifts(self, Sheet sheet) noexcept nogil

cdef class Choosing(Kernel):
    cdef Bytes ways, prices
    cdef const int[::1] starts
    cdef unsigned int period, height

    @cython.locals(column=int, least=int, way=int, cost=int, at=cython.uint)
    cdef void write(self, Sheet sheet, Index start, Index end) noexcept nogil

cdef class Marks(Kernel):
    cdef Bytes symbols, marks, tree
    cdef int count
    cdef bint by_cell

    @cython.locals(place=int, run=int, gaps=int, at=int, mark=int, code=int, cell=int)
    cdef void write(self, Sheet sheet, Index start, Index end) noexcept nogil
