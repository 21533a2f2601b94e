cimport cython
from libc.stdint cimport int64_t
from unshift.native.scoring cimport Grams

ctypedef int64_t Bits

cdef int ABANDONED, _KINDS, _SILENT, CRIB_PAIR, CRIB_TRIPLE

@cython.final
cdef class Sheet:
    cdef int width, stride, count, rows
    cdef int[::1] starts, sums, rival, room

cdef class Judge:
    cdef const unsigned char[::1] text
    cdef readonly int length, room

    cdef int cost(self, Sheet sheet, int order, int allowance) noexcept nogil

cdef class Reading(Judge):
    cdef Grams grams
    cdef const unsigned char[::1] symbols, kinds, prices
    cdef bint is_plain, has_crib
    cdef Bits[::1] crib_places
    cdef Bits crib_pairs, crib_triples

    @cython.locals(
        size=int64_t, first_weight=int64_t, second_weight=int64_t, third_weight=int64_t, fourth_weight=int64_t,
        context=int64_t, first=int64_t, second=int64_t, third=int64_t, fourth=int64_t, symbol=int64_t, code=int64_t,
        kind=int64_t, price=int64_t, total=int64_t, row=int64_t, done=int64_t, skipped=int64_t, offset=int64_t,
        column=int64_t, width=int64_t, count=int64_t, is_short=bint,
    )
    cdef int cost(self, Sheet sheet, int order, int allowance) noexcept nogil
    @cython.locals(at=int, letter=Bits, pair=Bits, pairs=Bits, triples=Bits, places=Bits)
    cdef int _missing(self, Sheet sheet) noexcept nogil

cdef class Repeats(Judge):
    cdef int size
    cdef int[::1] pair_gains, triple_gains

    @cython.locals(
        size=int64_t, triples_at=int64_t, notes_at=int64_t, previous=int64_t, pair=int64_t, triple=int64_t,
        code=int64_t, total=int64_t, row=int64_t, done=int64_t, skipped=int64_t, offset=int64_t, column=int64_t,
        width=int64_t, count=int64_t, is_short=bint,
    )
    cdef int cost(self, Sheet sheet, int order, int allowance) noexcept nogil

@cython.locals(count=int)
cdef int _ones(Bits bits) noexcept nogil
