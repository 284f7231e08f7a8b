"""Start retrodice from a checkout: `python scripts/play.py [ARGUMENTS]`."""

import os
import sys

from environment import ROOT, hand_over, prepare

if __name__ == "__main__":
    films = any(argument.lower().endswith((".mp4", ".webm")) for argument in sys.argv)
    prepare(*["video"] * films)
    # With this, the window's film key can install that extra too.
    os.environ["RETRODICE_INSTALLER"] = str(ROOT / "scripts" / "environment.py")
    # -P keeps a folder named `disk` or `c64` in the current one from hiding our packages.
    hand_over("-P", "-m", "retrodice", *sys.argv[1:])
