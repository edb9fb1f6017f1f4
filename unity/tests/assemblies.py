"""assemblies.py PACKAGE [PRESENT ...]: prints what Unity would compile, given the project's other packages and symbols.

A package is given as NAME@VERSION. Each line is name|references|options|folder, and comes after those that it refers to.
"""

import json
import sys
from pathlib import Path
from typing import Any


def numbers(version: str) -> list[int]:
    return [int(part) for part in version.split(".") if part]


def symbols_for(definition: dict[str, Any], present: set[str]) -> set[str]:
    """Returns the project's symbols, and those that the assembly defines for packages that are new enough."""
    packages = dict(name.split("@") for name in present if "@" in name)
    return {name for name in present if "@" not in name} | {
        rule["define"]
        for rule in definition.get("versionDefines", [])
        if rule["name"] in packages and numbers(packages[rule["name"]]) >= numbers(rule["expression"])
    }


def plan(package: Path, present: set[str]) -> list[tuple[str, str, str, str]]:
    steps = []
    for file in package.rglob("*.asmdef"):
        definition = json.loads(file.read_text())
        references = definition.get("references", [])
        if not definition.get("noEngineReferences"):
            references.append("UnityEngine")
        if definition.get("includePlatforms") == ["Editor"]:
            references.append("UnityEditor")
        symbols = symbols_for(definition, present)
        options = ["-unsafe+" if definition.get("allowUnsafeCode") else "-unsafe-"]
        options += [f"-define:{symbol}" for symbol in sorted(symbols)]
        if symbols >= set(definition.get("defineConstraints", [])):
            steps.append((definition["name"], " ".join(references), " ".join(options), str(file.parent)))
    # The name of each of our assemblies extends those of the ones that it refers to.
    return sorted(steps)


if __name__ == "__main__":
    for step in plan(Path(sys.argv[1]), set(sys.argv[2:])):
        print(*step, sep="|")
