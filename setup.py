"""Compiles the inner loops. Without a C compiler, the same files run as plain Python."""

import os
import shutil
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup

DIRECTIVES = {
    "language_level": 3,
    "annotation_typing": False,  # The annotations are for mypy; the C types are in the .pxd files.
    "infer_types": True,
    "boundscheck": False,
    "wraparound": False,
    "initializedcheck": False,
    "cdivision": True,
    "auto_pickle": False,
}
FLAGS = [] if os.name == "nt" else ["-O3", "-g0"]
SHARED = "unshift.native.shared"  # Cython's own helpers, which would otherwise be in every loop's file.
STAND_IN = b"from unshift.native import uncompiled as cython"


def extension(types: Path) -> Extension:
    """Cython knows `cython.nogil` only by a plain `import cython`, so it is given a copy that has one."""
    source = Path("build", *types.parts[1:]).with_suffix(".py")
    source.parent.mkdir(parents=True, exist_ok=True)
    code = types.with_suffix(".py").read_bytes().replace(STAND_IN, b"import cython")
    if not source.exists() or source.read_bytes() != code:
        source.write_bytes(code)
    shutil.copy2(types, source.with_suffix(".pxd"))
    return Extension(f"unshift.native.{types.stem}", [source.as_posix()], extra_compile_args=FLAGS)


loops = [extension(types) for types in sorted(Path("src/unshift/native").glob("*.pxd"))]
loops.append(Extension(SHARED, ["build/unshift/native/shared.c"], extra_compile_args=FLAGS))
extensions = cythonize(
    loops, compiler_directives=DIRECTIVES, include_path=["src"], shared_utility_qualified_name=SHARED
)
for each in extensions:
    each.optional = True  # cythonize() drops this flag when it is set beforehand.

setup(ext_modules=extensions, options={"build_ext": {"parallel": os.cpu_count()}})
