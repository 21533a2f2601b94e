"""The inner loops. Each is one Python file, which Cython compiles with the C types in its `.pxd`.

They use integers only, so they give the same answers compiled or not, on any machine.
"""


def is_compiled() -> bool:
    from unshift.native import scoring

    return not scoring.__file__.endswith(".py")
