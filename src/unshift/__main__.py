import sys

from unshift.cli import program

if __name__ == "__main__":
    sys.exit(program())
