"""Asks Cargo about the crates that this project uses."""

import json
import subprocess
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent


@dataclass(frozen=True)
class Crate:
    name: str
    version: str
    licence: str
    authors: tuple[str, ...]
    folder: Path


def cargo(*arguments: str) -> str:
    done = subprocess.run(["cargo", *arguments, "--locked"], cwd=ROOT, stdout=subprocess.PIPE, encoding="utf-8")
    if done.returncode != 0:
        raise SystemExit(f"error: `cargo {' '.join(arguments)}` failed")
    return done.stdout


@cache
def metadata() -> Any:  # noqa: ANN401
    return json.loads(cargo("metadata", "--format-version", "1"))


def all_crates() -> list[Crate]:
    """Lists every crate in Cargo.lock that is not our own."""
    return [
        Crate(
            package["name"],
            package["version"],
            package["license"] or "",
            tuple(package["authors"]),
            Path(package["manifest_path"]).parent,
        )
        for package in metadata()["packages"]
        if package["id"] not in metadata()["workspace_members"]
    ]


def named(name: str) -> Crate:
    return next(crate for crate in all_crates() if crate.name == name)


def linked(selection: list[str]) -> list[Crate]:
    """Lists the crates that a build with these flags links in, which leaves out macros and what only tests need."""
    tree = cargo("tree", "--edges", "normal,no-proc-macro", "--prefix", "none", "--color", "never", *selection)
    used = {tuple(line.split()[:2]) for line in tree.splitlines()}
    crates = [crate for crate in all_crates() if (crate.name, f"v{crate.version}") in used]
    return sorted(crates, key=lambda crate: (crate.name, crate.version))
