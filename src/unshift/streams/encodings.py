"""Names encodings. For bytes that are not UTF-8, charset-normalizer guesses."""

import codecs

from unshift.errors import UnshiftError, quoted

MARKS = {
    "utf-8": codecs.BOM_UTF8,
    "utf-32-le": codecs.BOM_UTF32_LE,  # Before UTF-16's, which is its first half.
    "utf-32-be": codecs.BOM_UTF32_BE,
    "utf-16-le": codecs.BOM_UTF16_LE,
    "utf-16-be": codecs.BOM_UTF16_BE,
}
_WIDE = [encoding for encoding in MARKS if encoding != "utf-8"]


class NotText(UnshiftError):
    """The input is a binary file."""


def named_encoding(name: str) -> str:
    try:
        encoding = codecs.lookup(name).name
        "\n".encode(encoding).decode(encoding)
    except (LookupError, ValueError):
        cure = "give one such as utf-8, utf-16, cp1252, cp1251, koi8-r, gbk, big5 or shift_jis"
        raise UnshiftError(f"unknown encoding {quoted(name)}: {cure}") from None
    return "utf-8" if encoding == "utf-8-sig" else encoding


def is_wide_or_binary(data: bytes) -> bool:
    """UTF-16 of Latin, Greek or Cyrillic is valid UTF-8 too, but half its bytes are 0, 3 or 4."""
    return 4 * sum(map(data.count, b"\0\3\4")) > len(data)


def guesses(evidence: bytes, name: str, family: str | None = None) -> list[str]:
    """The encodings that the bytes may be in, likeliest first. `family` is UTF-16 or UTF-32, of either byte order."""
    from charset_normalizer import from_bytes

    among = [encoding for encoding in _WIDE if family and encoding.startswith(family)]
    is_wide = bool(family) or is_wide_or_binary(evidence)
    matches = from_bytes(evidence, cp_isolation=among, cp_exclusion=["ascii", "utf-8"] if is_wide else _WIDE)
    found = [codecs.lookup(match.encoding).name for match in matches]
    if not family and b"\0" in evidence and not (found and (found[0] in _WIDE or not is_wide)):
        cure = "If it is text after all, save it as UTF-8, or give the command its --encoding"
        raise NotText(f"{quoted(name, 300)} is binary, not text. {cure}")
    return found or among or ["utf-8"]  # Damaged UTF-8 fits nothing, and its odd bytes pass through.
