cimport cython
from unshift.native.scoring cimport Grams
from unshift.native.sheets cimport Sheet

ctypedef const unsigned char[::1] Bytes
ctypedef const unsigned char* Pointer
ctypedef unsigned char* Room
ctypedef Py_ssize_t Index

cdef int _KINDS, _SILENT, APOSTROPHE

cdef class Judge:
    cdef readonly int notes, patience

    cdef int cost(self, Sheet sheet, Index start, Index end) noexcept nogil

cdef class NGrams(Judge):
    cdef Grams grams
    cdef readonly int order, opening
    cdef Bytes symbols, prices, kinds, layout
    cdef int[::1] weights

    @cython.locals(
        first=Index, second=Index, third=Index, fourth=Index, kind=Index, total=Index, at=Index, code=Index,
        symbol=Index, older=Index, cost=Index, price=Index,
    )
    cdef int cost(self, Sheet sheet, Index start, Index end) noexcept nogil

cdef class Pairs(Judge):
    cdef Bytes costs

    @cython.locals(before=Index, pair=Index, at=Index, total=int)
    cdef int cost(self, Sheet sheet, Index start, Index end) noexcept nogil

@cython.locals(
    costs=Room, symbol=Pointer, size=int, before=int, first=int, second=int, third=int, fourth=int, cost=int, last=int,
    row=Index,
)
cpdef bytes pair_costs(Grams grams, bytes symbols, int filler)

cdef class Repeats(Judge):
    cdef Index size, period, pairs_at, met_at
    cdef int[::1] gains

    @cython.locals(
        size=Index, pairs_at=Index, met_at=Index, previous=Index, pair=Index, total=int, at=Index, code=Index,
        triple=Index, column=Index,
    )
    cdef int cost(self, Sheet sheet, Index start, Index end) noexcept nogil
