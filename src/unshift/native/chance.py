"""The random numbers of the annealers: Knuth's 64-bit linear congruential generator, whose high bits are good."""

from array import array
from math import log

MULTIPLIER, INCREMENT, MASK = 6364136223846793005, 1442695040888963407, 0xFFFFFFFFFFFFFFFF

# Quantiles of the exponential distribution, in 64ths: how much worse a move may be, for each unit of heat.
SLACK = array("i", [round(-64 * log((quantile + 0.5) / 1024)) for quantile in range(1024)])
