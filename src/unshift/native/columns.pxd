cimport cython
from unshift.native.scoring cimport Grams

ctypedef const unsigned char* Bytes
ctypedef unsigned char* Room

cdef int MOST_ROWS, MARGIN, APOSTROPHE

@cython.final
cdef class Columns:
    cdef Grams grams
    cdef const unsigned char[::1] codes, symbols, turning_symbols, turning_prices
    cdef int[::1] places, bases, signs
    cdef readonly int size, period

    cpdef bytes plain(self, bytes key)
    @cython.locals(every_key=Bytes, totals=cython.int[::1], count=int, index=int)
    cpdef list costs(self, bytes keys)
    @cython.locals(
        fixed=cython.int[::1], contexts=cython.int[::1], next_contexts=cython.int[::1], totals=cython.int[::1],
        options=cython.int[::1], histogram=cython.int[::1], chosen=cython.int[::1], keys=Room, column=int,
    )
    cpdef bytes search(self, int width, dict forced)
    @cython.locals(step=int, parent=int, letter=int, matters=cython.bint)
    cdef void _extend(
        self, int column, int fixed, int count, int rows, int[::1] totals, int[::1] contexts, int[::1] options
    ) noexcept nogil
    cdef int _cost(self, Bytes keys, int start) noexcept nogil
    cdef inline int _turned(self, int step, int letter) noexcept nogil

@cython.locals(least=int, spare=int, behind=int)
cdef int _select(int[::1] options, int count, int width, int[::1] histogram, int[::1] chosen, int to) noexcept nogil
