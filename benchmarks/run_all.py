"""Run every benchmark, one after another: `python benchmarks/run_all.py`."""

import os
import platform
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "RAYON_NUM_THREADS"), "1")

if __name__ == "__main__":
    print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores")
    failed = []
    for script in sorted(set(HERE.glob("*.py")) - {HERE / "timing.py", HERE / "run_all.py"}):
        print(f"\n{script.name}", flush=True)
        if subprocess.run([sys.executable, script], env=os.environ | ONE_THREAD).returncode:
            failed.append(script.name)
    sys.exit(f"\nThese did not run to their end: {', '.join(failed)}" if failed else 0)
