cimport cython
from libc.stdint cimport int64_t
from unshift.native.judges cimport NGrams
from unshift.native.kernels cimport Tableau

ctypedef Py_ssize_t Index

cdef int _BARRED, MARGIN, FORESIGHT, UNWANTED

@cython.final
cdef class Beam:
    cdef Tableau kernel
    cdef NGrams judge
    cdef const unsigned char[::1] value_costs
    cdef bint distinct
    cdef Index width, period, values, count, length
    cdef int64_t work
    cdef unsigned short[::1] keys, parents
    cdef int[::1] is_settled, uses, read, grams, offsets, own_costs, outlooks, taken, open, totals, histogram
    cdef int[::1] offers, hopes, commonest, waiting

    @cython.locals(place=int, other=int, key=Index)
    cpdef tuple search(self, bytes order, int most)
    @cython.locals(most=int, at=Index, place=int)
    cdef int _note_what_is_read(self) noexcept
    @cython.locals(values=Index, grams=Index, key=Index, start=Index, count=Index, value=Index, paid=int, entry=Index, index=Index)
    cdef void _settle(self, int place) noexcept nogil
    @cython.locals(count=Index, values=Index, reach=int, value=Index, gram=Index, at=Index, own=int, age=Index, symbol=int)
    cdef Index _note_grams(self, int place) noexcept nogil
    @cython.locals(
        gram=Index, index=Index, paid=int, is_met=bint, age=Index, at=Index, other=Index, row=Index, offers=Index,
        offsets=Index, turn=Index, value=Index,
    )
    cdef inline int _offer(self, Index key, int place, Index entry, Index count) noexcept nogil
    @cython.locals(run=Index, most=Index)
    cdef inline Index _known_run(self, Index gram) noexcept nogil
    @cython.locals(value=Index, other=Index, count=Index)
    cdef Index _note_open_values(self, Index key, int place) noexcept nogil
    @cython.locals(rank=int, before=int, after=int, index=Index, value=Index, cost=int)
    cdef void _look_ahead(self) noexcept nogil
    @cython.locals(offers=Index, least=int, offer=Index, behind=int, limit=int, spare=Index, cell=Index, parent=Index, other=Index)
    cdef void _keep_the_best(self, int place) noexcept nogil
    cdef inline int _symbol(self, Index row, Index value) noexcept nogil
