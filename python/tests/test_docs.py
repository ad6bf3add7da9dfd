"""Keeps the manual true: runs its examples, and follows its links.

A block's language says how it is tested. A `console` block runs in a shell and a
`pycon` block by doctest, and in the output of either `...` matches any text. A `json`
block of the proofs page is a whole proof, and both checkers must accept it. An `sh`
block is for commands that build, install, serve or take long, and is not run. The
README's `rust` block is a doctest of the crate.

The examples of one page run in order and in one folder, so that each may use what an
earlier one made.
"""

import doctest
import json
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
MANUAL = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]
ALL_PAGES = [*MANUAL, ROOT / "CHANGELOG.md", ROOT / "CONTRIBUTING.md"]

# The `gridwit` command that was installed with the module lies beside the interpreter.
ENVIRONMENT = os.environ | {
    "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
}

# A line that begins with the prompt, and the lines below it up to the next prompt.
COMMAND_AND_OUTPUT = re.compile(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", re.MULTILINE)


def read(page):
    return page.read_text(encoding="utf-8")


def name_of(page):
    return page.relative_to(ROOT).as_posix()


def code_blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", read(page), re.DOTALL)


def pages_with(language):
    pages = [page for page in MANUAL if code_blocks(page, language)]
    assert pages, f"no page has a {language} block"
    return pages


def without_code_blocks(page):
    return re.sub(r"```.*?```", "", read(page), flags=re.DOTALL)


def link_targets(page):
    """Where the page's links and pictures point, in Markdown or in HTML."""
    text = re.sub(r"`[^`\n]*`", "", without_code_blocks(page))
    return re.findall(r"\]\(([^)\s]+)\)", text) + re.findall(
        r'(?:src|href)="([^"]+)"', text
    )


def anchors(page):
    """GitHub's anchors for the headings: lowercase, unpunctuated and hyphenated."""
    headings = re.findall(r"^#+ (.*)$", without_code_blocks(page), re.MULTILINE)
    return {
        re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")
        for heading in headings
    }


def run_in_shell(command, folder):
    """What the command prints, with its standard error in between as on a terminal."""
    finished = subprocess.run(
        command,
        shell=True,
        cwd=folder,
        env=ENVIRONMENT,
        encoding="utf-8",
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
    )
    return finished.stdout


@pytest.fixture
def checkout(tmp_path):
    """A folder with those files of the repository that the examples name."""
    shutil.copytree(ROOT / "puzzles", tmp_path / "puzzles")
    (tmp_path / "proof").mkdir()
    shutil.copy(ROOT / "proof/check.py", tmp_path / "proof")
    return tmp_path


@pytest.mark.parametrize("page", pages_with("console"), ids=name_of)
def test_commands_print_what_the_docs_say(page, checkout):
    for block in code_blocks(page, "console"):
        assert block.startswith("$ "), block
        for command, expected in COMMAND_AND_OUTPUT.findall(block):
            printed = run_in_shell(command, checkout)
            assert doctest.OutputChecker().check_output(
                expected, printed, doctest.ELLIPSIS
            ), f"{command}\n{printed}"


@pytest.mark.parametrize("page", pages_with("pycon"), ids=name_of)
def test_python_prints_what_the_docs_say(page, checkout, monkeypatch):
    monkeypatch.chdir(checkout)
    session = "\n".join(code_blocks(page, "pycon"))
    examples = doctest.DocTestParser().get_doctest(session, {}, name_of(page), None, 0)
    assert doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples).failed == 0


def test_both_checkers_accept_the_proofs_that_the_docs_show(checkout):
    proofs = code_blocks(ROOT / "docs/proofs.md", "json")
    assert proofs
    for text in proofs:
        proof = json.loads(text)
        (checkout / "map.txt").write_text("\n".join(proof["map"]))
        (checkout / "map.proof").write_text(text)
        answer = (
            "X"
            if proof["claim"] == "impossible"
            else proof["claim"]["minimum"]["pushes"]
        )
        for checker in ["gridwit verify", "python3 proof/check.py"]:
            assert (
                run_in_shell(f"{checker} map.txt map.proof", checkout) == f"{answer}\n"
            ), text


@pytest.mark.parametrize("page", ALL_PAGES, ids=name_of)
def test_links_lead_to_files_and_headings_that_exist(page):
    for target in link_targets(page):
        if "://" in target:
            continue
        path, _, anchor = target.partition("#")
        file = page.parent / path if path else page
        assert file.exists(), f"there is no file for {target}"
        if anchor:
            assert anchor in anchors(file), f"there is no heading for {target}"


def restore_ctrl_c():
    """A job that a shell starts in the background inherits an ignored SIGINT."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)


@pytest.mark.parametrize("interruption", [signal.SIGINT, signal.SIGKILL])
def test_the_recipe_for_gnu_parallel_redoes_only_an_interrupted_map(
    interruption, tmp_path
):
    (recipe,) = re.findall(
        r"^parallel '(.*?)'", read(ROOT / "docs/batches.md"), re.MULTILINE | re.DOTALL
    )
    # The two replacements that GNU parallel makes: the map's path, and its bare name.
    command = recipe.replace("{}", "a.txt").replace("{/.}", "a")
    cave = tmp_path / "a.txt"
    answers = tmp_path / "answers"
    answers.mkdir()

    def start():
        return subprocess.Popen(
            command,
            shell=True,
            cwd=tmp_path,
            env=ENVIRONMENT,
            start_new_session=True,
            preexec_fn=restore_ctrl_c,
        )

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
        assert {path.name: path.read_text() for path in answers.iterdir()} == {
            "a.out": "2\n"
        }
