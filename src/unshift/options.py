"""Makes a cipher from its options, as JSON has them."""

from collections.abc import Mapping

from unshift import catalog
from unshift.ciphers.base import DEFAULTS, Cipher
from unshift.errors import UnshiftError, one_of, quoted


def from_options(options: Mapping[str, str | int]) -> Cipher:
    """The cipher that these options of `unshift decrypt` describe: the reverse of `Cipher.options()`.

    Raises:
        UnshiftError: A `ValueError`, for an unknown cipher or option, or a bad key.
    """
    if not isinstance(options, Mapping) or "cipher" not in options:
        raise UnshiftError(f'{quoted(options)} names no cipher: give one, as in {{"cipher": "caesar", "key": "3"}}')
    names = ["cipher", "key", *DEFAULTS]
    given = {one_of(names, name, "option"): str(value) for name, value in options.items() if value is not None}
    return catalog.from_options(**given)
