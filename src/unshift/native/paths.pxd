cimport cython
from unshift.native.scoring cimport Grams

ctypedef const unsigned char* Bytes

cdef int DEAREST

@cython.locals(
    text=Bytes, extra=Bytes, prices=cython.uchar[::1], length=int, at=int, price=int, context=cython.uint,
    previous=cython.uint, symbol=cython.uint,
)
cpdef bytes letter_prices(Grams grams, bytes symbols, bytes others)

@cython.locals(
    prices=Bytes, change_at=Bytes, length=Py_ssize_t, count=int, entry=cython.int[::1], costs=cython.int[::1],
    starts=cython.int[::1], last_label=cython.uchar[::1], last_start=cython.int[::1], least=int, at=int, leader=int,
    before=int, label=int, fresh=int, end=int,
)
cpdef list cheapest_path(bytes rows, list entries, bytes changes)
