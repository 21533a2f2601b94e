"""Names encodings. For bytes that are not UTF-8, chardet guesses."""

import codecs
from collections.abc import Collection

from unshift.errors import UnshiftError, quoted

MARKS = {
    "utf-8": codecs.BOM_UTF8,
    "utf-32-le": codecs.BOM_UTF32_LE,  # Before UTF-16's, which is its first half.
    "utf-32-be": codecs.BOM_UTF32_BE,
    "utf-16-le": codecs.BOM_UTF16_LE,
    "utf-16-be": codecs.BOM_UTF16_BE,
}
WIDE = [encoding for encoding in MARKS if encoding != "utf-8"]
# The code pages that people save in, each with a weight for its score. A cipher flattens the scores, and the
# commoner page should then win.
CODE_PAGES = {
    "cp1252": 3.0,
    "cp1254": 3.2,  # It reads Western text as cp1252 does.
    "cp1251": 1.4,
    "cp1250": 1.3,
    "cp866": 1.7,
    **dict.fromkeys(["cp1253", "koi8-r", "gb18030", "big5hkscs", "cp932", "cp949"], 1.0),
    **dict.fromkeys(["cp1255", "cp1256", "cp1257", "cp874", "euc_jis_2004"], 0.3),
}
_NO_FIT, _CLEAR_FIT = 0.001, 0.15
_CONTROLS = bytes([*range(9), *range(14, 32)])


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
    """The encodings that a file may be in, likeliest first. `family` is UTF-16 or UTF-32, of either byte order."""
    if family:
        among = [encoding for encoding in WIDE if encoding.startswith(family)]
        return [encoding for encoding, _ in detected(evidence, among)] or among
    if is_wide_or_binary(evidence):
        matches = detected(evidence, WIDE)
        found = [match for match in matches if not _is_binary(evidence.decode(match[0], "replace").encode())]
    else:
        found = [] if _is_binary(evidence) else detected(evidence.translate(None, _CONTROLS), CODE_PAGES)
    if not found and _is_binary(evidence):
        cure = "If it is text after all, save it as UTF-8, or give the command its --encoding"
        raise NotText(f"{quoted(name, 300)} is binary, not text. {cure}")
    return [encoding for encoding, _ in found] or ["utf-8"]  # Damaged UTF-8 fits nothing. Its odd bytes pass through.


def _is_binary(data: bytes) -> bool:
    return b"\0" in data and len(data.translate(None, _CONTROLS)) < 0.95 * len(data)


def detected(data: bytes, among: Collection[str]) -> list[tuple[str, float]]:
    """Those of the encodings that fit the bytes, each with its score, best first."""
    from chardet import detect_all

    matches = detect_all(
        data, ignore_threshold=True, include_encodings=among, no_match_encoding=None, compat_names=False
    )
    scores = {codecs.lookup(m["encoding"]).name: m["confidence"] for m in matches if m["encoding"]}
    weights = {} if max(scores.values(), default=0) > _CLEAR_FIT else CODE_PAGES
    weighted = [(encoding, score * weights.get(encoding, 1)) for encoding, score in scores.items()]
    return sorted((match for match in weighted if match[1] > _NO_FIT), key=lambda match: -match[1])
