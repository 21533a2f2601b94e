cimport cython
from libc.stdint cimport uint64_t
from unshift.native.scoring cimport Grams

ctypedef const unsigned char* Bytes
ctypedef unsigned char* Room
ctypedef uint64_t State
ctypedef Py_ssize_t Index

cdef unsigned int RESHUFFLES
cdef int LOST

@cython.locals(
    costs=Room, symbol=Bytes, size=int, before=int, first=int, second=int, third=int, fourth=int, cost=int, last=int,
    row=Index,
)
cpdef bytes pair_costs(Grams grams, bytes symbols, int filler)

@cython.final
cdef class SquareAnnealer:
    cdef const unsigned char[::1] costs, cells, moves, letters, crib
    cdef int length, crib_at, miss
    cdef int[::1] slack

    @cython.locals(
        square=Room, trial=Room, places=Room, best=Room, sums=cython.int[::1], stretches=int, kinds=int,
        state=State, multiplier=State, increment=State, mask=State, total=int, least=int, now=int, allowed=int,
        first=cython.uint, second=cython.uint, is_swap=cython.bint, move=Index, cell=int, cost=int, _=int,
    )
    cpdef tuple anneal(self, bytes start, State seed, int count, int heat)
    @cython.locals(sums=cython.int[::1])
    cpdef list key_costs(self, bytes squares)
    @cython.locals(at=int)
    cpdef bytes plain(self, bytes square)
    @cython.locals(total=int, at=Index, row=Index, stretch=Index, entry=Index, pair=Index)
    cdef inline int _score(self, Room square, Room places, int[::1] sums, int old, int new, int lead) noexcept nogil
    @cython.locals(total=int, at=Index)
    cdef inline int _missed(self, Room square, Room places) noexcept nogil
    cdef inline Index _cells_of(self, Room places, Index pair) noexcept nogil
    cdef inline void _swap(self, Room square, Room places, int first, int second) noexcept nogil
    @cython.locals(cell=int)
    cdef inline void _locate(self, Room square, Room places) noexcept nogil
    @cython.locals(cell=int)
    cdef inline void _copy(self, Room square, Room into) noexcept nogil
