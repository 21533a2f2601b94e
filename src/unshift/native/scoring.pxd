cimport cython

ctypedef const unsigned char* Bytes
ctypedef unsigned long long Hash

cdef int APOSTROPHE, ABSENT, GLANCE, LONGEST_WORD, RANDOM_WORD, RANDOM_LETTER, HARDEST_SPELLING

@cython.final
cdef class Grams:
    cdef const unsigned char[::1] table
    cdef readonly unsigned int size, order, space, newest, opening

    @cython.locals(
        text=Bytes, every_key=Bytes, symbol_of=Bytes, price_of=Bytes, costs=cython.int[::1], bound=int, leader=int, key=int
    )
    cpdef list key_costs(self, bytes codes, bytes keys, int width, bytes symbols, bytes prices, int margin)
    @cython.locals(total=cython.longlong)
    cdef int _cost(
        self, Bytes text, int length, Bytes keys, int start, int width, Bytes symbols, Bytes prices, int bound
    ) noexcept nogil
    @cython.locals(most=int, running=int, start=int, first=int, last=int, at=int, symbol=cython.uint)
    cpdef tuple worst_stretch(self, bytes symbols, bytes prices, int allowance)
    cdef inline unsigned int follow(self, unsigned int context, unsigned int symbol) noexcept nogil

@cython.final
cdef class Words:
    cdef const unsigned int[::1] slots
    cdef Grams usual, rare
    cdef int new_word
    cdef bint has_pairs

    @cython.locals(text=Bytes)
    cpdef int cost(self, bytes symbols, int hidden_break)
    @cython.locals(best=cython.int[32], last=Hash[32], previous=Hash, word=Hash)
    cdef int _read(self, Bytes symbols, int length, int hidden_break) noexcept nogil
    @cython.locals(previous=Hash, word=Hash, usual=int, rare=int, random=int, cost=int)
    cdef int _split(self, Bytes symbols, int start, int end, int hidden_break, int* best, Hash* last) noexcept nogil
    cdef inline int _known(self, Hash previous, int backoff, Hash word) noexcept nogil
    cdef inline int _backoff(self, Hash previous) noexcept nogil
    cdef inline int _find(self, Hash key) noexcept nogil

@cython.locals(mixed=Hash, golden=Hash, mask=Hash)
cpdef Hash extend(Hash word, Hash symbol) noexcept nogil
cpdef Hash pair(Hash first, Hash second) noexcept nogil
cpdef Py_ssize_t home(Hash key, Hash count) noexcept nogil
cpdef unsigned int fingerprint(Hash key) noexcept nogil
