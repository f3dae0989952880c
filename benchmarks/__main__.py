"""Print every table of docs/performance.md, or those of the parts that are named."""

import argparse
import os
import subprocess
import sys
from pathlib import Path

ONE_THREAD = {"OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1"}
PARTS = {
    "sampling": ONE_THREAD,
    "reliability": ONE_THREAD,
    "diagnostics": ONE_THREAD,
    "regression": ONE_THREAD,
    "bayesian_regression": ONE_THREAD,
    "decomposition": ONE_THREAD,
    "scaling": ONE_THREAD,
    "conjugate_models": ONE_THREAD,
    "everyday": {},
    "grading": ONE_THREAD,
    "interfaces": {},
}

parser = argparse.ArgumentParser(prog="python benchmarks", description=__doc__)
parser.add_argument("parts", nargs="*", help=", ".join(PARTS))
parts = parser.parse_args().parts or list(PARTS)
if unknown := set(parts) - set(PARTS):
    parser.error(f"there is no part {min(unknown)}")
for part in parts:
    print(f"\n## {part}\n", flush=True)
    script = Path(__file__).with_name(f"{part}.py")
    subprocess.run([sys.executable, script], env=os.environ | PARTS[part], check=True)
