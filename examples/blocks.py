"""Judge submission: decrypt the message of each START / message / END data set, with key 5."""

import sys

CAPITALS = b"ABCDEFGHIJKLMNOPQRSTUVWXYZ"
DECRYPT = bytes.maketrans(CAPITALS[5:] + CAPITALS[:5], CAPITALS)

lines = sys.stdin.buffer.read().splitlines()
# A message may itself read END or ENDOFINPUT, so only its place tells it from a marker.
for start in range(0, len(lines) - 1, 3):
    if lines[start].strip() == b"ENDOFINPUT":
        break
    sys.stdout.buffer.write(lines[start + 1].translate(DECRYPT) + b"\n")
