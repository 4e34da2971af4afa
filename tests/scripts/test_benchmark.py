"""The benchmark runs from the command line. Its timings are not tested."""

import os

import pytest

from helpers import ROOT, run_python

FIRST_ROW_ONLY = "import benchmark; del benchmark.BENCHMARKS[1:]; benchmark.main()"


@pytest.mark.skipif(os.name != "posix", reason="needs os.wait4")
def test_benchmark_prints_row_without_project_root_on_path():
    result = run_python("-E", "-S", "-c", FIRST_ROW_ONLY, 3, cwd=ROOT / "tests")
    assert (result.returncode, result.stdout.splitlines()[-1].split()[0]) == (0, "maze_optimal.py")
