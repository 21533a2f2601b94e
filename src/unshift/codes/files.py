"""The kinds of file that a code may hold, by their first bytes."""

import re

# Each has at least four fixed bytes, so that no decoding gives one by chance.
_SIGNATURES = {
    "PNG": rb"\x89PNG\r\n\x1a\n",
    "JPEG": rb"\xff\xd8\xff[\xdb\xe0-\xe2\xee]",
    "GIF": rb"GIF8[79]a",
    "WebP": rb"RIFF....WEBP",
    "BMP": rb"BM....\0\0\0\0..\0\0[\x0c\x28\x6c\x7c]\0\0\0",
    "TIFF": rb"II\*\0|MM\0\*",
    "PDF": rb"%PDF-\d",
    "ZIP": rb"PK\x03\x04",
    "7z": rb"7z\xbc\xaf\x27\x1c",
    "RAR": rb"Rar!\x1a\x07",
    "tar": rb".{257}ustar",
    "Zstandard": rb"\x28\xb5\x2f\xfd",
    "WAV": rb"RIFF....WAVE",
    "MP3": rb"ID3[\x02-\x04]\0",
    "Ogg": rb"OggS\0",
    "FLAC": rb"fLaC\0",
    "MP4": rb"\0\0..ftyp",
    "ELF": rb"\x7fELF",
    "Windows program": rb"MZ[\x90P]\0",
    "Java class": rb"\xca\xfe\xba\xbe",
    "SQLite": rb"SQLite format 3\0",
    "packet capture": rb"\xd4\xc3\xb2\xa1|\n\r\r\n....\x4d\x3c\x2b\x1a",
    "OpenSSL encrypted": rb"Salted__",
}
# These are steps, which prove themselves by unpacking.
COMPRESSED = {
    "gzip": (b"\x1f\x8b\x08",),
    "zlib": (b"x\x01", b"x^", b"x\x9c", b"x\xda"),
    "bzip2": (b"BZh",),
    "xz": (b"\xfd7zXZ\0", b"]\0\0"),
}
_ANY = b"(?s)" + b"|".join(b"(%s)" % signature for signature in _SIGNATURES.values())


def kind_of_file(opening: bytes) -> str | None:
    found = re.match(_ANY, opening)
    return list(_SIGNATURES)[found.lastindex - 1] if found and found.lastindex else None


def is_compressed(opening: bytes) -> bool:
    return any(map(opening.startswith, COMPRESSED.values()))


def has_signature(opening: bytes) -> bool:
    return is_compressed(opening) or kind_of_file(opening) is not None
