"""Runs the examples of the README and docs/: `console` blocks in a shell, `pycon` blocks by doctest."""

import doctest
import os
import re
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
ENVIRONMENT = os.environ | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}


def blocks(language):
    found = [
        (page, block) for page in PAGES for block in re.findall(rf"```{language}\n(.*?)```", page.read_text(), re.S)
    ]
    assert found
    return [pytest.param(block, id=page.stem) for page, block in found]


@pytest.mark.parametrize("block", blocks("console"))
def test_commands_print_what_the_docs_say(block, tmp_path):
    shutil.copytree(ROOT / "puzzles", tmp_path / "puzzles")
    for command, expected in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", block, re.M):
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        printed = subprocess.run(command, shell=True, cwd=tmp_path, env=ENVIRONMENT, text=True, **pipes).stdout
        assert doctest.OutputChecker().check_output(expected, printed, doctest.ELLIPSIS), f"{command}\n{printed}"


@pytest.mark.parametrize("block", blocks("pycon"))
def test_python_prints_what_the_docs_say(block, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    example = doctest.DocTestParser().get_doctest(block, {}, "docs", None, 0)
    assert doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(example).failed == 0


@pytest.mark.parametrize("interruption", [signal.SIGINT, signal.SIGKILL])
def test_the_recipe_for_gnu_parallel_redoes_only_an_interrupted_map(interruption, tmp_path):
    (recipe,) = re.findall(r"^parallel '(.*?)'", (ROOT / "docs/python.md").read_text(), re.M | re.S)
    # The two replacements that GNU parallel makes: the map's path, and its bare name.
    command = recipe.replace("{}", "a.txt").replace("{/.}", "a")
    cave, answers = tmp_path / "a.txt", tmp_path / "answers"
    answers.mkdir()

    def start():
        # A job that a shell starts in the background inherits an ignored SIGINT.
        own_group = {"start_new_session": True, "preexec_fn": lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)}
        return subprocess.Popen(command, shell=True, cwd=tmp_path, env=ENVIRONMENT, **own_group)

    shutil.copy(ROOT / "puzzles/cave/frontier.txt", cave)
    with start() as job:
        while not any(answers.iterdir()):
            assert job.poll() is None
            time.sleep(0.01)
        time.sleep(0.5)
        os.killpg(job.pid, interruption)
    assert not (answers / "a.out").exists()
    # The first run solves the map, and the second leaves that answer alone.
    for text in ["2400\n1131", "23"]:
        cave.write_text(text)
        assert start().wait() == 0
        assert {path.name: path.read_text() for path in answers.iterdir()} == {"a.out": "2\n"}
