"""Prints THIRD-PARTY-NOTICES.txt.

That file has the licences of the crates that are built into the command, the wheel and
the static site.

Usage: python3 tools/notices.py > THIRD-PARTY-NOTICES.txt
"""

import json
import re
import subprocess
from collections import defaultdict
from pathlib import Path
from typing import Any

HEADING = (
    "The gridwit command, the Python wheel and the static site contain the crates "
    "below. Those that offer\n"
    "Apache-2.0 as a choice are used under it; its text is LICENSE-APACHE. "
    "The notices of the others follow the list.\n"
)

# A package, as `cargo metadata` describes it.
Package = dict[str, Any]


def run_cargo(*arguments: str) -> str:
    command = ["cargo", *arguments, "--locked", "--all-features"]
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def shipped_packages() -> list[Package]:
    """The crates of others whose code ends up in a build, on any platform."""
    tree = run_cargo(
        "tree", "--edges", "normal,no-proc-macro", "--target", "all", "--prefix", "none"
    )
    names_and_versions = set(re.findall(r"^(\S+) v(\S+)", tree, re.MULTILINE))
    metadata = json.loads(run_cargo("metadata", "--format-version", "1"))

    shipped = []
    for package in metadata["packages"]:
        is_our_own = package["source"] is None
        is_built_in = (package["name"], package["version"]) in names_and_versions
        if is_built_in and not is_our_own:
            shipped.append(package)
    return shipped


def is_covered_by_apache(licence: str) -> bool:
    """Whether an SPDX expression lets us choose Apache-2.0 alone."""
    return "Apache-2.0" in licence and " AND " not in licence


def licence_texts(package: Package) -> list[str]:
    """The texts of a package's licence files, other than the Apache licence."""
    texts = []
    for file in Path(package["manifest_path"]).parent.iterdir():
        is_licence = re.match("licen[cs]e|copying", file.name, re.IGNORECASE)
        if file.is_file() and is_licence and "APACHE" not in file.name:
            texts.append(file.read_text().strip())
    return texts


def main() -> None:
    packages = shipped_packages()
    print(HEADING)
    for line in sorted(
        {f"{package['name']}: {package['license']}" for package in packages}
    ):
        print(line)

    # A text that several crates share is printed once, under all their names.
    names_by_text = defaultdict(set)
    for package in packages:
        if not is_covered_by_apache(package["license"]):
            for text in licence_texts(package):
                names_by_text[text].add(package["name"])
    sections = [(sorted(names), text) for text, names in names_by_text.items()]
    for names, text in sorted(sections):
        print(f"\n==== {', '.join(names)}\n\n{text}")


if __name__ == "__main__":
    main()
