cimport cython
from libc.stdint cimport uint64_t
from unshift.native.scoring cimport Grams

ctypedef const unsigned char* Bytes
ctypedef unsigned char* Room
ctypedef uint64_t State

@cython.final
cdef class Annealer:
    cdef Grams grams
    cdef const unsigned char[::1] symbols, prices
    cdef int present, size, length
    cdef int[::1] slack, counts, fixed, weights, starts, touched, net_weights

    @cython.locals(
        key=Room, best=Room, movable=Bytes, places=cython.int[::1], costs=cython.int[::1],
        step=int, change=int, total=int, least=int, swap=int, entry=int,
    )
    cpdef tuple anneal(self, bytes start, bytes free, State seed, int swaps, int hot, int cold)
    @cython.locals(total=int)
    cdef int _score(self, Room key, int[::1] places, int[::1] costs) noexcept nogil
    @cython.locals(at=int, gram=int, weight=int)
    cdef void _weigh(self, Bytes codes, int order) noexcept nogil
    @cython.locals(count=int, net=int)
    cdef void _pair_up(self) noexcept nogil

@cython.locals(last=Py_ssize_t, other=Py_ssize_t)
cpdef bytes shuffled(bytes key, bytes free, State seed)
@cython.locals(multiplier=State, increment=State, mask=State)
cdef State _next(State state) noexcept nogil
