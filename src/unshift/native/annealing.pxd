cimport cython
from libc.stdint cimport int64_t, uint64_t
from unshift.native.sheets cimport Scorer, Sheet

ctypedef uint64_t State

cdef int ASSIGN, SWAP, SWAP_RUNS, SLIDE, ROTATE, RESHUFFLE

@cython.final
cdef class Annealer:
    cdef const unsigned char[::1] kinds, firsts, seconds, reshuffles
    cdef int[::1] slack
    cdef int split, head

    @cython.locals(sheet=Sheet, state=State, _=int, first=int)
    cpdef bytes scrambled(self, bytes key, State seed)
    @cython.locals(
        sheet=Sheet, best=cython.uchar[::1], state=State, cooling=int64_t, least=int, move=int64_t, kind=int, first=int,
        second=int, slack=int, total=int,
    )
    cpdef tuple anneal(self, Scorer scorer, bytes key, State seed, int64_t moves, int64_t hot, int64_t cold)
    @cython.locals(width=int, share=int, start=int, end=int, step=int, order=int, place=int, lowest=int, limit=int)
    cdef inline void _move(self, Sheet sheet, int kind, int first, int second, State state) noexcept nogil
    cdef inline int _kind(self, State state) noexcept nogil
    cdef inline int _first(self, State state) noexcept nogil
    @cython.locals(start=int, end=int)
    cdef inline int _second(self, State state, int first) noexcept nogil

@cython.locals(place=int)
cdef void _slide(Sheet sheet, int start, int middle, int end) noexcept nogil
@cython.locals(place=int)
cdef void _copy(unsigned char[::1] source, unsigned char[::1] into, int width) noexcept nogil
@cython.locals(place=int, value=int, hole=int)
cdef void _sort(Sheet sheet, int start, int end) noexcept nogil
@cython.locals(multiplier=State, increment=State, mask=State)
cdef State _next(State state) noexcept nogil
