cimport cython

ctypedef const unsigned char* Bytes
ctypedef unsigned char* Room
ctypedef Py_ssize_t Index

cdef int _END

@cython.locals(keys=Room, letters=Bytes, seen=cython.int[128], count=int, done=Index, last=int, at=Index, letter=int, step=int)
cpdef bytes keyed_alphabets(bytes words, int size, bint goes_on)
@cython.locals(keys=Room, values=Bytes, key=Index, place=Index)
cpdef bytes inverted(bytes orders, Index width)
@cython.locals(keys=Room, letters=Bytes, word=Index, start=Index, place=Index, own=int, rank=int, other=Index)
cpdef bytes ranks(bytes words, Index width, bint with_ties)
