"""Compiles the inner loops. Without a C compiler, the same files run as plain Python."""

import os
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

loops = [
    Extension(f"unshift.native.{types.stem}", [types.with_suffix(".py").as_posix()], extra_compile_args=FLAGS)
    for types in sorted(Path("src/unshift/native").glob("*.pxd"))
]
extensions = cythonize(loops, compiler_directives=DIRECTIVES, include_path=["src"], build_dir="build")
for extension in extensions:
    extension.optional = True  # cythonize() drops this flag when it is set beforehand.

setup(ext_modules=extensions, options={"build_ext": {"parallel": os.cpu_count()}})
