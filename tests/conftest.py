import io
import shutil
import subprocess
import sys
import zipfile

import pytest
from hypothesis import settings

from tabletop_aids.cli.main import main
from tests.support import ROOT

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def installed(tmp_path_factory):
    """A folder that holds the built wheel, unpacked as an install would."""
    work = tmp_path_factory.mktemp("wheel")
    source = work / "source"  # a copy, so that no earlier build's files can slip in
    for folder in ("tabletop_aids", "data"):
        shutil.copytree(
            ROOT / folder, source / folder, ignore=shutil.ignore_patterns("__pycache__")
        )
    for file in ("pyproject.toml", "README.md"):
        shutil.copy(ROOT / file, source)
    build = "import sys, setuptools.build_meta as backend; backend.build_wheel(sys.argv[1])"
    subprocess.run([sys.executable, "-c", build, work], cwd=source, check=True, capture_output=True)
    with zipfile.ZipFile(next(work.glob("*-py3-none-any.whl"))) as wheel:
        wheel.extractall(work / "site")
    return work / "site"


@pytest.fixture
def cli(capsys, monkeypatch, tmp_path, tmp_path_factory):
    """Run `tabletop-aids` in an empty folder, and give its status, output and error output."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path_factory.mktemp("spare")))

    def run(*arguments, typed=()):
        monkeypatch.setattr(sys, "stdin", io.StringIO("".join(f"{line}\n" for line in typed)))
        try:
            status = main([str(argument) for argument in arguments])
        except SystemExit as stop:
            status = stop.code
        return status, *capsys.readouterr()

    return run
