"""Where the result goes. A file appears whole or not at all."""

import errno
import os
import stat
import sys
from collections.abc import Iterable
from contextlib import suppress

from unshift.errors import UnshiftError, quoted

_BINARY = getattr(os, "O_BINARY", 0)


def write(path: str | None, chunks: Iterable[bytes]) -> None:
    """Write the chunks to `path`, or to standard output for None or `-`."""
    try:
        if path is None or path == "-":
            _write_all(1, chunks)
        elif _is_replaceable(path):
            _replace(os.path.realpath(path), chunks)
        else:
            descriptor = os.open(path, os.O_WRONLY | os.O_APPEND | _BINARY)
            try:
                _write_all(descriptor, chunks)
            finally:
                os.close(descriptor)
    except BrokenPipeError:
        raise
    except OSError as error:
        if _is_closed_windows_pipe(path, error):
            raise BrokenPipeError from None
        name = "standard output" if path in (None, "-") else quoted(path, 300)
        raise UnshiftError(f"cannot write {name}: {(error.strerror or '').lower()}. {_cure(error)}") from None


def _is_closed_windows_pipe(path: str | None, error: OSError) -> bool:
    return sys.platform == "win32" and error.errno == errno.EINVAL and path in (None, "-")


def _cure(error: OSError) -> str:
    if error.errno in (errno.ENOSPC, errno.EFBIG, errno.EDQUOT):
        return "Free some space, or write elsewhere"
    if isinstance(error, PermissionError):
        return "Check who may write to it and to its folder"
    return "Name a file in a folder that exists" if error.errno != errno.EBADF else "Open it, or use --output"


def _is_replaceable(path: str) -> bool:
    """Whether it is an ordinary file, or will be. `/dev/stdout` may lead to one, but names an open stream."""
    if os.path.abspath(path).startswith(("/dev/std", "/dev/fd/", "/proc/")) or not os.path.basename(path):
        return False
    try:
        return stat.S_ISREG(os.stat(path).st_mode)
    except FileNotFoundError:
        return True


def _replace(path: str, chunks: Iterable[bytes]) -> None:
    folder = os.path.dirname(path)
    old = os.stat(path) if os.path.exists(path) else None
    if old:
        os.close(os.open(path, os.O_WRONLY))  # A rename would get round a file's being read-only.
    draft = os.path.join(folder, f".unshift-{os.urandom(6).hex()}")
    descriptor, is_named = _open_draft(folder, draft, 0o600 if old else 0o666)
    try:
        try:
            _write_all(descriptor, chunks)
            if old:
                _copy_permissions(old, descriptor)
                os.fsync(descriptor)  # The old contents must outlive any failure to store the new.
            if not is_named:
                _link(descriptor, draft)
        finally:
            os.close(descriptor)
        os.replace(draft, path)
    except BaseException:
        with suppress(OSError):
            os.unlink(draft)
        raise


def _open_draft(folder: str, draft: str, mode: int) -> tuple[int, bool]:
    """Where the system allows, the draft has no name until it is whole, so even a kill leaves nothing behind."""
    if hasattr(os, "O_TMPFILE") and os.path.isdir("/proc/self/fd"):
        with suppress(OSError):
            return os.open(folder, os.O_TMPFILE | os.O_WRONLY, mode), False
    return os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_EXCL | _BINARY, mode), True


def _link(descriptor: int, name: str) -> None:
    # Only with a folder's descriptor does Python call linkat(), which can follow /proc's link to the file.
    descriptors = os.open("/proc/self/fd", os.O_RDONLY)
    try:
        os.link(str(descriptor), name, src_dir_fd=descriptors)
    finally:
        os.close(descriptors)


def _copy_permissions(old: os.stat_result, descriptor: int) -> None:
    if hasattr(os, "fchown"):
        for owner, group in ((-1, old.st_gid), (old.st_uid, -1)):
            with suppress(OSError):
                os.fchown(descriptor, owner, group)
        os.fchmod(descriptor, stat.S_IMODE(old.st_mode))


def _write_all(descriptor: int, chunks: Iterable[bytes]) -> None:
    # On a Windows console `open` gives an object that takes UTF-8, where `os.write` would garble it.
    with open(descriptor, "wb", buffering=0, closefd=False) as file:
        for chunk in chunks:
            rest = memoryview(chunk)
            while rest:
                if (written := file.write(rest)) is None:  # A non-blocking pipe is full.
                    import select

                    select.select([], [descriptor], [])
                rest = rest[written or 0 :]
