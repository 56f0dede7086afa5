"""The wheel works outside the checkout."""

import subprocess
import sys
import zipfile

from tables import ROOT

# As at a first start, but it leaves before the compiler is done.
OPEN_THE_APP = """
import os, sys, treestep
from streamlit.testing.v1 import AppTest
sys.path.insert(0, str(treestep.app_folder()))
import core.induction.search.tuned
core.induction.search.tuned.is_compiling.set()
app = AppTest.from_file(treestep.app_folder() / "app.py", default_timeout=120).run()
assert not app.exception, app.exception
print(core.__file__, app.session_state.session.work.source.study.tree.n_leaves, flush=True)
os._exit(0)
"""


def test_the_wheel_holds_the_whole_app_under_its_own_names(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path)
        names = wheel.namelist()
    top = {name.split("/")[0] for name in names if ".dist-info" not in name}
    assert top == {"treestep.py", "treestep_app"}
    assert "treestep_app/.streamlit/config.toml" in names
    command = [sys.executable, "-c", OPEN_THE_APP]
    printed = subprocess.check_output(command, cwd=tmp_path, text=True)
    assert printed.strip() == f"{tmp_path.resolve() / 'treestep_app' / 'core' / '__init__.py'} 5"


def test_the_command_refuses_a_file_that_is_not_there():
    command = [sys.executable, ROOT / "treestep.py", "absent.csv"]
    result = subprocess.run(command, capture_output=True, text=True)
    assert (result.returncode, "there is no file absent.csv" in result.stderr) == (2, True)
