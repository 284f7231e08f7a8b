"""Run the tests from a checkout: `python scripts/test.py [PYTEST ARGUMENTS]`."""

import os
import sys

from environment import ROOT, hand_over, prepare

if __name__ == "__main__":
    prepare("dev", wanted=("peers", "video"))
    os.chdir(ROOT)
    hand_over("-m", "pytest", "--numprocesses=auto", "--maxprocesses=6", *sys.argv[1:])
