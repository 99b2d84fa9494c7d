"""Each package has its own way to the editor's server, so the end-to-end tests of that always run here."""
import sys

from conftest import ROOT

sys.path.append(str(ROOT / "tests/tools"))
from test_edit_server import *  # noqa: E402, F401, F403
