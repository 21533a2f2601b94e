cimport cython
from libc.stdint cimport int64_t
from unshift.native.scoring cimport Grams

ctypedef int64_t Big

cdef int PATIENCE

@cython.final
cdef class Cheapest:
    cdef int most, count, bound
    cdef int[::1] costs
    cdef Big[::1] things

    @cython.locals(at=int)
    cdef void add(self, int cost, Big thing) noexcept nogil

@cython.final
cdef class Rows:
    cdef Grams grams
    cdef Cheapest ranked
    cdef int width, size, blocks, pattern_count
    cdef const unsigned char[::1] symbols, prices, alone, is_unit, multiples, patterns
    cdef unsigned char[::1] streams
    cdef int[::1] factors, row_prices

    @cython.locals(at=int)
    cpdef list costs(self)
    @cython.locals(best=Cheapest, neighbours=Cheapest, count=int, first=int, second=int, third=int, at=int)
    cpdef list join(self, int paired, int pairs, int most)
    cdef list _entries(self, Big thing)
    @cython.locals(a=Big, b=Big, c=Big, at=Big, blocks=Big, cost=int, row=int, first=int, second=int, third=int)
    cdef void _rank(self) noexcept nogil
    @cython.locals(factor=int)
    cdef bint _can_be_undone(self, int first, int second, int third) noexcept nogil
    @cython.locals(a=Big, b=Big, c=Big, at=Big, position=int)
    cdef void _write(self, int row, int slot) noexcept nogil
    @cython.locals(pattern=int, start=int, at=int)
    cdef bint _has_pattern(self, int row) noexcept nogil
    @cython.locals(blocks=Big, weight=Big, cost=int, at=Big)
    cdef inline void _pair(self, Big first, Big second, Cheapest neighbours) noexcept nogil
    @cython.locals(blocks=int, near=Big, far=Big, pace=Big, cost=Big, last=Big, before=Big, x=Big, y=Big, at=Big)
    cdef inline void _try(self, Big first, Big second, Big third, Cheapest best) noexcept nogil
    @cython.locals(
        top=int, middle=int, bottom=int, a=int, b=int, c=int, d=int, e=int, f=int, g=int, h=int, i=int, determinant=int
    )
    cdef int _determinant(self, Big first, Big second, Big third) noexcept nogil
