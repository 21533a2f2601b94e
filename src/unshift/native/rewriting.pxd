cimport cython
from libc.stdint cimport int64_t, uint8_t

ctypedef const unsigned char* Bytes
ctypedef unsigned char* Room

cdef int BLOCK, OTHER, ATTACHED

@cython.final
cdef class Rewriter:
    cdef int[::1] slots, glyphs, moved, key
    cdef bint every
    cdef int feedback
    cdef Py_ssize_t phase

    @cython.locals(source=Bytes, target=Room)
    cpdef Py_ssize_t rewrite(self, bytes text, bytearray room)
    @cython.locals(source=Bytes, target=Room, table=Bytes, stride=Bytes, row=size_t, turn=size_t, at=Py_ssize_t)
    cpdef rewrite_ascii(self, bytes text, bytearray room, bytes rows, bytes strides)
    @cython.locals(at=Py_ssize_t, written=Py_ssize_t)
    cdef Py_ssize_t _rewrite(self, Bytes source, Py_ssize_t length, Room target) noexcept nogil

@cython.locals(source=Bytes, target=Room, owed=int)
cpdef flip_pairs(bytes text, bytearray room, const unsigned short[::1] flips)
@cython.locals(
    source=Bytes, target=Room, at=Py_ssize_t, first_to_wrap=uint8_t, back=uint8_t, position=uint8_t, step=uint8_t
)
cpdef shift_ascii(bytes text, bytearray room, uint8_t shift)
@cython.locals(images=cython.ushort[::1], image=Bytes, pair=int)
cpdef pair_table(bytes table)
@cython.locals(source=Bytes, target=Room, at=Py_ssize_t, pair=cython.ushort)
cpdef look_up_pairs(bytes text, bytearray room, const unsigned short[::1] pairs)
@cython.locals(source=Bytes)
cpdef tally(bytes text, int64_t[::1] counts)
cdef int _width(Bytes source, Py_ssize_t at, Py_ssize_t length) noexcept nogil
cdef int _decode(Bytes source, Py_ssize_t at, int width) noexcept nogil
cdef Py_ssize_t _encode(int point, Room target, Py_ssize_t at) noexcept nogil
cdef bint _mark_at(Bytes source, Py_ssize_t at, Py_ssize_t length) noexcept nogil
