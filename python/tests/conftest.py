import json
import subprocess
import sys
from pathlib import Path

import pytest

import polycensus as pc


@pytest.fixture(scope="session")
def pell_run(tmp_path_factory):
    return pc.run("pell", tmp_path_factory.mktemp("pell"), board="7x3")


@pytest.fixture(scope="session")
def apad(tmp_path_factory):
    return pc.run("apad", tmp_path_factory.mktemp("apad"), max_swap=2)


@pytest.fixture(scope="session")
def soma(tmp_path_factory):
    return pc.run("packing", tmp_path_factory.mktemp("soma"), puzzle="soma", max_swap=1)


@pytest.fixture(scope="session")
def command():
    """Asks the command that pip installed, and gives its JSON."""

    def ask(*words):
        program = Path(sys.executable).with_name("polycensus")
        return json.loads(subprocess.check_output([program, *map(str, words), "--json"]))

    return ask
