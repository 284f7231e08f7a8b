"""Start retrodice from a checkout: `python scripts/play.py [ARGUMENTS]`."""

import sys

from environment import hand_over, prepare

if __name__ == "__main__":
    prepare()
    # -P keeps a folder named `disk` or `c64` in the current one from hiding our packages.
    hand_over("-P", "-m", "retrodice", *sys.argv[1:])
