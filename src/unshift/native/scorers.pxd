cimport cython
from libc.stdint cimport int64_t
from unshift.native.judges cimport Judge, NGrams
from unshift.native.kernels cimport Kernel, Tableau
from unshift.native.sheets cimport Scorer, Sheet

ctypedef int64_t Bits

cdef int ABANDONED, STRETCH, CRIB_PAIR, CRIB_TRIPLE

cdef class Decrypting(Scorer):
    cdef Kernel kernel
    cdef Judge judge
    cdef int stretches
    cdef Bits[::1] crib_places
    cdef Bits crib_pairs, crib_triples

    @cython.locals(allowance=int, total=int, stretch=int, start=int, end=int)
    cdef int cost(self, Sheet sheet, int slack) noexcept nogil
    @cython.locals(stretch=int)
    cdef void accept(self, Sheet sheet, int total) noexcept nogil
    @cython.locals(at=int, letter=Bits, pair=Bits, pairs=Bits, triples=Bits, places=Bits)
    cdef int _missing(self, Sheet sheet) noexcept nogil

cdef class Relabelling(Scorer):
    cdef NGrams judge
    cdef int period, partners
    cdef int[::1] counts, fixed, starts, grams, net_weights, choices

    @cython.locals(total=int, gram=int, letter=int, place=int, count=int, own=int, entry=int)
    cdef int cost(self, Sheet sheet, int slack) noexcept nogil
    @cython.locals(old=int, new=int, moved=int, total=int, step=int, own=int, entry=int, gram=int)
    cdef int cost_of_move(self, Sheet sheet, int first, int second, int slack) noexcept nogil
    @cython.locals(old=int, new=int, step=int, own=int, entry=int, gram=int)
    cdef void accept_move(self, Sheet sheet, int first, int second, int total) noexcept nogil
    @cython.final
    cdef inline int _choice(self, Sheet sheet, int letter, int more) noexcept nogil
    @cython.final
    cdef inline int _list_of(self, int first, int second) noexcept nogil
    @cython.locals(weights=cython.int[::1], gram=int, age=int, at=int, weight=int)
    cdef int[::1] _weights(self, Tableau kernel, int[::1] read)
    @cython.locals(count=int, first=int, second=int, other=int, gram=int, net=int)
    cdef void _list_grams(self, int[::1] weights) noexcept

cdef bint _is_skipped(Tableau kernel, NGrams judge, int at) noexcept
@cython.locals(count=int)
cdef int _ones(Bits bits) noexcept nogil
