"""Makes keys of many words at once. A word is positions in an alphabet, and then `END`. Keys lie end to end."""

END = _END = 127  # Python cannot see a constant once it is compiled, so this has two names.


def keyed_alphabets(words: bytes, size: int, goes_on: bool) -> bytes:
    """Each word without its repeats, and then the other letters: from the first, or going on from its last."""
    room, seen = bytearray(words.count(_END) * size), [0] * 128
    keys, letters = room, words
    count, done, last = 1, 0, 0
    for at in range(len(words)):
        letter = letters[at]
        if letter != _END:
            if seen[letter] != count:
                seen[letter], keys[done], last = count, letter, letter
                done += 1
            continue
        for step in range(size):
            letter = step + last * goes_on
            letter -= size * (letter >= size)
            if seen[letter] != count:
                keys[done] = letter
                done += 1
        count += 1
    return bytes(room)


def inverted(orders: bytes, width: int) -> bytes:
    """For each, the place of each value."""
    room = bytearray(len(orders))
    keys, values = room, orders
    for key in range(len(orders) // width):
        for place in range(width):
            keys[key * width + values[key * width + place]] = place
    return bytes(room)


def ranks(words: bytes, width: int, with_ties: bool) -> bytes:
    """Of words of one length: how many of its letters come before each. Equal ones tie, or else rank from the left."""
    room = bytearray(len(words) // (width + 1) * width)
    keys, letters = room, words
    for word in range(len(words) // (width + 1)):
        start = word * (width + 1)
        for place in range(width):
            own, rank = letters[start + place], 0
            for other in range(width):
                rank += letters[start + other] < own + (other < place and not with_ties)
            keys[word * width + place] = rank
    return bytes(room)
