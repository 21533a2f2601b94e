cimport cython
from libc.stdint cimport int64_t, uint64_t

ctypedef const unsigned char* Bytes
ctypedef uint64_t Hash

cdef int APOSTROPHE, ABSENT, GLANCE, LONGEST_WORD, RANDOM_WORD, RANDOM_LETTER, HARDEST_SPELLING
cdef int RING, SPLIT_REFUND, NEW_WORD_IN_A_SPLIT

@cython.final
cdef class Grams:
    cdef const unsigned char[::1] table
    cdef readonly unsigned int size, order, space, newest, opening

    @cython.locals(
        text=Bytes, every_key=Bytes, symbol_of=Bytes, price_of=Bytes, costs=cython.int[::1], bound=int, leader=int, key=int
    )
    cpdef list key_costs(self, bytes codes, bytes keys, int width, bytes symbols, bytes prices, int margin)
    @cython.locals(total=int64_t)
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

@cython.final
cdef class WordBreaks:
    cdef Words words
    cdef const unsigned char[::1] symbols
    cdef unsigned char[::1] earlier
    cdef int[::1] costs
    cdef Hash[::1] lasts

    @cython.locals(length=int, first=int, at=int, size=int)
    cpdef list word_starts(self)
    @cython.locals(row=int, least=int, chosen=int, size=int, cost=int)
    cdef int _cheapest(self, int place, bint with_backoff) noexcept
    @cython.locals(
        words=Words, row=int, before=int, usual=int, rare=int, spelling=int, at=int, slot=int, symbol=cython.uint,
        word=Hash, shorter=Hash, shortest=Hash, stem=Hash
    )
    cdef void _words_from(self, int first, int length) noexcept
    @cython.locals(row=int, size=int, cost=int)
    cdef void _offer_known(self, int first, int end, Hash word, int before, int chosen) noexcept
    @cython.locals(slot=int)
    cdef inline void _offer(self, int first, int end, Hash word, int cost, int earlier) noexcept

@cython.locals(mixed=Hash, golden=Hash, mask=Hash)
cpdef Hash extend(Hash word, Hash symbol) noexcept nogil
cpdef Hash pair(Hash first, Hash second) noexcept nogil
cpdef Py_ssize_t home(Hash key, Hash count) noexcept nogil
cpdef unsigned int fingerprint(Hash key) noexcept nogil
