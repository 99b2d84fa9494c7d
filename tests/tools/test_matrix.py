"""What ci/matrix.py makes of a probe's output. The matrix itself is too slow for a test."""
import runpy
import signal
from pathlib import Path

import pytest

MATRIX = runpy.run_path(str(Path(__file__).resolve().parents[2] / "ci/matrix.py"))
KNOWN = {config.name: config for config in MATRIX["CONFIGURATIONS"]}
HOSTILE = "hostile float mode: same hashes\n"


@pytest.mark.parametrize("name, status, output, outcome", [
    ("gcc-avx2", 0, "AVX2: same hashes\n" + HOSTILE, "passed"),
    ("mingw-scalar", 0, "wine: a remark\nSCALAR: same hashes\n" + HOSTILE, "passed"),
    ("gcc-avx2", 0, "SSE4: same hashes\n" + HOSTILE, "NOT RUN"),
    ("gcc-avx512", -signal.SIGILL, "", "NOT RUN"),
    ("gcc-avx2", 1, "AVX2: same hashes\n" + HOSTILE, "FAILED"),
    ("wasm-portable", 0, "", "FAILED"),
    ("wasm-portable", 0, "EMU128: same hashes\n", "FAILED"),
    ("wasm-portable", 0, "EMU128: OTHER HASHES\n" + HOSTILE, "FAILED"),
])
def test_only_a_whole_run_on_the_promised_target_passes(name, status, output, outcome):
    assert MATRIX["read_probe"](KNOWN[name], status, output)[0] == outcome
