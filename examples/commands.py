"""Judge submission: encrypt each line that starts with E and decrypt each that starts with D, with key 2."""

import sys

PLAIN = b"abcdefghijklmnopqrstuvwxyz"
CIPHER = PLAIN[2:] + PLAIN[:2]
TABLES = {
    b"E": bytes.maketrans(PLAIN + PLAIN.upper(), CIPHER + CIPHER.upper()),
    b"D": bytes.maketrans(CIPHER + CIPHER.upper(), PLAIN + PLAIN.upper()),
}

for line in sys.stdin.buffer:
    if line.strip():
        sys.stdout.buffer.write(line[2:].rstrip(b"\r\n").translate(TABLES[line[:1]]) + b"\n")
