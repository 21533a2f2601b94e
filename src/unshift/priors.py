"""Estimates of how often each kind of puzzle turns up. A cipher or a language has its own in its row."""

# That a text needs no more steps.
ALREADY_READABLE = 0.03
READABLE_INSIDE = 0.5  # Once a code has come off.
UNREADABLE_PART = 0.003  # That a part is in a cipher which we cannot undo, once other steps have read the rest.
JUST_NUMBERS = 0.3  # That a part which is mostly digits is a date, a place or a list, and no code.
JUMBLE_UNDER_A_KEY = 0.003  # That a key hides something like a password, with no flag around it.
MEANT_AS_NOISE = 0.3  # That a large part which nothing reads is a hash or a table, and no ciphertext.

# That a cipher acts on only part of a text.
PLAIN_BESIDE = 0.1
ANOTHER_KEY = 0.01
BRACES_ONLY = 0.5  # Of the texts that have braces,
BRACES_ONLY_INSIDE = 0.05  # and of those that were inside a code.
UNBRACKETED = 0.5  # Of the texts that have brackets.
ORNAMENT_ENCRYPTED = 0.003  # That a label, a tag or a colour code was encrypted with the message.
BLANK_ENDING = 0.2  # That white space at the end of a message was added after it was encrypted.
PART_ENDS_AT = {"line": 0.3, "stop": 0.08, "space": 0.008, "quote": 0.03, "mark": 0.004, "word": 0.0001}
PART_ENDS_IN_A_GAP = 0.05  # That a ciphertext's own first or last character is a space or a quote.
USUAL_LENGTH = 400  # Characters, of a message.
FALSE_BREAKS = 0.003  # That gaps of uneven sizes are no word breaks.

CHAINED = 0.15  # Of the transpositions: that they lie around a shift, and that they lie around a cryptogram.
NOISE_OR_PLAIN = 0.2  # The odds of each, against a cipher, for a text that no quick key has read.

ASCII_ALPHABET = 0.015
ROT47 = 0.9  # Of the shifts over that alphabet.
SAME_CODE_AGAIN = 0.3
LETTERS_REVERSED = 0.15  # Of the reversals: the spaces stay where they were.
EARLY_FULL_STOP = 0.01  # The odds that a message's first word has one and its last none, against the reverse.
CODE_DISGUISED_BY = {"shift": 0.02, "atbash": 0.05, "rot47": 0.02, "codepoint": 0.002}  # For each key.
ADVANCE = {"letters": 0.75, "all": 0.25}
REPEATING_KEYS = {"random": 0.4, "word": 0.5, "digits": 0.1}
LONGEST_KEY = 40
CODEPOINT_WRAPS = {"none": 0.6, "95": 0.2, "128": 0.1, "256": 0.1}
PROGRESSIVE_STEP_OF_ONE = 0.6  # Up or down.
PROGRESSIVE_OVER_ASCII = 0.3
XOR_ONE_BYTE = 0.5
LONGEST_XOR_KEY = 16
WRONG_CRIB = 0.02

# Of Playfairs: doubled letters were not parted; a cell is written as either of two letters; the end was lost.
PLAYFAIR_DOUBLES = 0.03
PLAYFAIR_MERGED = 0.03
PLAYFAIR_CUT_SHORT = 0.01

# Among the messages that are hidden in each way.
ACROSTIC_OF = {"usual": 0.3, "titled": 0.1, "sentences": 0.2, "paragraphs": 0.05, "words": 0.35}
ACROSTIC_LETTER = {1: 0.75, -1: 0.18, 2: 0.05, 3: 0.02}
CAPITALS = {"usual": 0.6, "stray": 0.3, "inside": 0.1}
NTH_COUNTS = {"usual": 0.7, "characters": 0.3}
BITS_IN = {"usual": 0.3, "invisible": 0.2, "line-ends": 0.12, "gaps": 0.08, "typeface": 0.05}
BITS_IN |= {"letters": 0.08, "initials": 0.07, "word-case": 0.05, "word-length": 0.05}

# That a plaintext is, or has in it, something other than prose.
SOURCE_CODE = 0.03  # Or markup, or JSON.
ADDRESS = 0.03  # A URL, a path or a file's name.
BARE_PHRASE = 0.005  # What a flag would hold, without the flag.
FLAG = 0.1
DASHED_FLAG = 0.01
COORDINATES = 0.02

# How a flag starts, and how often it has some other name, or is not in English.
FLAG_PREFIXES = {"flag": 0.25, "ctf": 0.1, "picoctf": 0.1, "htb": 0.05, "thm": 0.05, "crypto": 0.02, "key": 0.02}
SOME_CTF, OTHER_FLAG = 0.26, 0.15
DASHED_FLAGS = {"NCL": 0.45, "SKY": 0.45}
FOREIGN_FLAG_OR_LEET = 0.03

# Of the shifts of a text with digits, those that move the digits too.
DIGITS_SHIFTED = 0.02  # As far as the letters.
ROT18 = 0.05  # Of the shifts of 13.
ROT5 = 0.002  # And leave the letters.
PLACE_HIDDEN = 10  # Times as likely for the first two, if the digits are coordinates: those are the secret.
ALPHABET_WITH_DIGITS = {"one case": 0.008, "both cases": 0.001}  # For each order.

# Among the texts that no shift reads, for `analyze`. Another cipher has its share in the catalog.
UNREAD = {"caesar": 0.01, "plain": 0.01, "noise": 0.1, "chain": 0.008}
