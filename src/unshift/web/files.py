"""Reads a file for the page: as text in some encoding, or as its bytes."""

from typing import Any

from unshift.streams.decoding import Text
from unshift.streams.encodings import NotText, named_encoding
from unshift.streams.source import Source
from unshift.utf8 import to_text

BYTES = "bytes"
_ENCODINGS = {
    "utf-8": "Unicode (UTF-8)",
    "utf-16-le": "Unicode (UTF-16)",
    "cp1252": "Western",
    "cp1250": "Central European",
    "cp1257": "Baltic",
    "cp1254": "Turkish",
    "cp1253": "Greek",
    "cp1251": "Cyrillic",
    "koi8-r": "Cyrillic",
    "cp866": "Cyrillic, DOS",
    "gb18030": "Chinese, simplified",
    "big5hkscs": "Chinese, traditional",
    "cp932": "Japanese",
    "cp949": "Korean",
    BYTES: "No text",
}
_MOST_RIVALS = 4


def opened(data: bytes, encoding: str | None) -> dict[str, Any]:
    """With no `encoding` it is found as `crack` finds it. The `menu` has that one first, then its rivals."""
    rivals: list[str] = []
    if encoding == BYTES:
        text = to_text(data)
    else:
        reader = Text(Source("the file", data=data), encoding, lambda _, others: rivals.extend(others))
        try:
            text, encoding = to_text(b"".join(reader.chunks())), reader.encoding or "utf-8"
        except NotText:
            text, encoding = to_text(data), BYTES
    names = dict.fromkeys([encoding, *map(named_encoding, rivals[:_MOST_RIVALS]), *_ENCODINGS])
    return {"text": text, "encoding": encoding, "rivals": rivals, "menu": [[name, _title(name)] for name in names]}


def _title(encoding: str) -> str:
    title = _ENCODINGS.get(encoding, encoding)
    return title if encoding.startswith("utf") or title == encoding else f"{title} ({encoding})"
