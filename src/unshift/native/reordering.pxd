cimport cython
from libc.stdint cimport int64_t, uint64_t
from unshift.native.judging cimport Judge, Sheet

ctypedef uint64_t State

cdef int NO_LIMIT, FULL_ORDER

@cython.final
cdef class Grid:
    cdef Judge judge
    cdef Sheet sheet
    cdef int width, height, long_columns, total
    cdef bint in_blocks
    cdef int[::1] slack, key, tried, best, columns

    @cython.locals(
        state=State, width=int, least=int, move=int64_t, first=int, second=int, share=int, choice=int,
        slack=int, total=int, column=int, cooling=int64_t,
    )
    cpdef bytes anneal(self, bytes key, State seed, int moves, int hot, int cold, int order, int patience)
    @cython.locals(first=int, second=int, middle=int, column=int)
    cpdef dict nearby(self, bytes key, int margin)
    cdef _start(self, key, int order)
    cdef inline void _accept(self, int total) noexcept nogil
    cdef inline void _swap(self, int first, int second, int length) noexcept nogil
    cdef inline void _slide(self, int start, int middle, int end) noexcept nogil
    @cython.locals(width=int, done=int, height=int, long_columns=int, column=int, rank=int)
    cdef inline int _tried_cost(self, int order, int allowance) noexcept nogil
    cdef inline int _crib_cost(self) noexcept nogil

@cython.locals(
    sheet=Sheet, following=cython.int[::1],
    period=int, length=int, offset=int, rail=int, at=int, phase=int,
)
cpdef list fence_costs(Judge judge, int rails, int count)
@cython.locals(multiplier=State, increment=State, mask=State)
cdef State _next(State state) noexcept nogil
