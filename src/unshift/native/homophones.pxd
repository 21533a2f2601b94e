cimport cython
from libc.stdint cimport int64_t, uint64_t
from unshift.native.scoring cimport Grams

ctypedef const unsigned char* Bytes
ctypedef unsigned char* Room
ctypedef uint64_t State

@cython.final
cdef class HomophoneAnnealer:
    cdef Grams grams
    cdef int present, length
    cdef int[::1] slack, counts, choices, fixed, starts, touched, weights

    @cython.locals(
        key=Room, best=Room, movable=Bytes, drawn=Bytes, places=cython.int[::1], costs=cython.int[::1],
        uses=cython.int[::1], state=State, multiplier=State, increment=State, mask=State, total=int, least=int,
        move=int64_t, symbol=int, old=int, new=int, step=int, moved=int, change=int, entry=int, other=int,
    )
    cpdef tuple anneal(self, bytes start, bytes free, bytes letters, State seed, int count, int hot, int cold)
    @cython.locals(places=cython.int[::1], costs=cython.int[::1])
    cpdef list key_costs(self, bytes keys)
    @cython.locals(total=int, gram=int, symbol=int, entry=int)
    cdef int _score(self, Room key, int[::1] places, int[::1] costs, int[::1] uses) noexcept nogil
    @cython.locals(count=int, symbol=int, gram=int, at=int, weight=int, net=int)
    cdef void _weigh(self, Bytes codes, int order) noexcept nogil
