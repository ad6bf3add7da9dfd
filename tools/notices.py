"""Prints THIRD-PARTY-NOTICES.txt: the licences of the crates that are built into the command, wheel and site."""

import json
import re
import subprocess
from collections import defaultdict
from pathlib import Path

HEADING = """The gridwit command, the Python wheel and the static site contain the crates below. Those that offer
Apache-2.0 as a choice are used under it; its text is LICENSE-APACHE. The notices of the others follow the list.
"""


def cargo(*arguments: str) -> str:
    command = ["cargo", *arguments, "--locked", "--all-features"]
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def main() -> None:
    tree = cargo("tree", "--edges", "normal,no-proc-macro", "--target", "all", "--prefix", "none")
    built_in = set(re.findall(r"^(\S+) v(\S+)", tree, re.M))
    packages = json.loads(cargo("metadata", "--format-version", "1"))["packages"]
    lines, users = set(), defaultdict(set)
    for package in packages:
        name, licence = package["name"], package["license"]
        if package["source"] is None or (name, package["version"]) not in built_in:
            continue
        lines.add(f"{name}: {licence}")
        if "Apache-2.0" not in licence or " AND " in licence:
            for file in Path(package["manifest_path"]).parent.iterdir():
                if file.is_file() and re.match("licen[cs]e|copying", file.name, re.I) and "APACHE" not in file.name:
                    users[file.read_text().strip()].add(name)
    print(HEADING, *sorted(lines), sep="\n")
    for names, text in sorted((sorted(names), text) for text, names in users.items()):
        print(f"\n==== {', '.join(names)}\n\n{text}")


if __name__ == "__main__":
    main()
