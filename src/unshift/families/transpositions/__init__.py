"""Rail fence, columnar and block permutation."""
