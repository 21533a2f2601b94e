cimport cython
from unshift.native.scoring cimport Grams

ctypedef long long Bits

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
        size=long, first_weight=long, second_weight=long, third_weight=long, fourth_weight=long, context=long,
        first=long, second=long, third=long, fourth=long, symbol=long, code=long, kind=long, price=long,
        total=long, row=long, done=long, skipped=long, offset=long, column=long, width=long, count=long, is_short=bint,
    )
    cdef int cost(self, Sheet sheet, int order, int allowance) noexcept nogil
    @cython.locals(at=int, letter=Bits, pair=Bits, pairs=Bits, triples=Bits, places=Bits)
    cdef int _missing(self, Sheet sheet) noexcept nogil

cdef class Repeats(Judge):
    cdef int size
    cdef int[::1] pair_gains, triple_gains

    @cython.locals(
        size=long, triples_at=long, notes_at=long, previous=long, pair=long, triple=long, code=long,
        total=long, row=long, done=long, skipped=long, offset=long, column=long, width=long, count=long, is_short=bint,
    )
    cdef int cost(self, Sheet sheet, int order, int allowance) noexcept nogil

@cython.locals(count=int)
cdef int _ones(Bits bits) noexcept nogil
