"""Writes the licence notices of a build. Usage: notices.py FILE [FLAGS OF `cargo tree`, such as --target and -p]

They are ours, those of the fonts and pictures, and those of every crate that is linked in. It fails on a crate that
offers no licence of those in ALLOWED.
"""

import re
import sys
import textwrap
from pathlib import Path

import crates
from crates import ROOT, Crate

# These ask for no more than a notice.
ALLOWED = {"MIT", "Apache-2.0", "BSD-2-Clause", "BSD-3-Clause", "Zlib", "Unicode-3.0", "ISC", "0BSD", "CC0-1.0"}
NOTICE_FILE = re.compile(r"(licen[cs]e|copying|copyright|notice)([-_.].*)?", re.IGNORECASE)
NOT_LINKED = {"tests", "examples", "benches"}
# These crates come without their licence, and share it with another crate from their repository.
LICENCE_IS_IN = {"alloc-stdlib": "alloc-no-stdlib"}

STANDARD_LIBRARY = """\
The Rust standard library is copyright The Rust Project Contributors, and under the MIT or the Apache-2.0 licence,
whose texts are above."""


def read(path: Path) -> str:
    return textwrap.dedent(path.read_text(encoding="utf-8", errors="replace")).strip("\n").rstrip()


def is_allowed(expression: str) -> bool:
    """Says whether an SPDX expression, such as `(MIT OR Apache-2.0) AND Unicode-3.0`, can be met from ALLOWED."""
    while inner := re.search(r"\(([^()]*)\)", expression):
        expression = expression.replace(inner[0], "MIT" if is_allowed(inner[1]) else "refused")
    choices = re.split(r" OR |/", expression)
    return any(all(name.strip() in ALLOWED for name in choice.split(" AND ")) for choice in choices)


def notice_files(crate: Crate) -> list[Path]:
    """Finds them also in folders, where they cover fonts and tables that a crate has taken from others."""
    files = [path for path in crate.folder.rglob("*") if NOTICE_FILE.fullmatch(path.name) and path.is_file()]
    files = [path for path in files if path.relative_to(crate.folder).parts[0] not in NOT_LINKED]
    return sorted((path for path in files if path.suffix != ".rs"), key=Path.as_posix)


def texts_of(crate: Crate) -> list[str]:
    source = crates.named(LICENCE_IS_IN[crate.name]) if crate.name in LICENCE_IS_IN else crate
    if files := notice_files(source):
        return [read(path) for path in files]
    if "MIT" not in re.split(r" OR |/", crate.licence):
        raise SystemExit(f"error: {crate.name} {crate.version} has no licence file; add it to LICENCE_IS_IN")
    holders = ", ".join(crate.authors) or f"The {crate.name} authors"
    return [re.sub(r"Copyright \(c\).*", lambda _: f"Copyright (c) {holders}", read(ROOT / "LICENSE-MIT"))]


def section(title: str, text: str) -> str:
    return f"{title}\n{'=' * len(title)}\n\n{text}\n"


def of_crates(linked: list[Crate]) -> list[str]:
    """Lists the crates, and then gives each text once, with the crates that it comes from."""
    if refused := [f"{crate.name} ({crate.licence or 'none'})" for crate in linked if not is_allowed(crate.licence)]:
        raise SystemExit(f"error: no licence of these crates is in ALLOWED in notices.py: {', '.join(refused)}")
    users: dict[str, tuple[str, list[str]]] = {}
    for crate in linked:
        for text in texts_of(crate):
            users.setdefault(" ".join(text.split()), (text, []))[1].append(crate.name)
    listing = "\n".join(f"{crate.name} {crate.version}: {crate.licence}" for crate in linked)
    sections = [section("Crates", f"{STANDARD_LIBRARY}\n\n{listing}")]
    for text, names in users.values():
        title = textwrap.fill(f"From {', '.join(dict.fromkeys(names))}", 80, break_on_hyphens=False)
        sections.append(f"{'-' * 80}\n{title}\n{'-' * 80}\n\n{text}\n")
    return sections


def notices(selection: list[str]) -> str:
    ours = [read(ROOT / name) for name in ["src/cli/licenses.txt", "LICENSE-MIT", "LICENSE-APACHE"]]
    art = sorted([*ROOT.glob("fonts/*.txt"), *ROOT.glob("pictures/*.txt")], key=Path.as_posix)
    sections = [section("boardwright", "\n\n".join(ours))]
    sections += [section(path.stem.replace("-", " ").title(), read(path)) for path in art]
    return "\n\n".join(sections + of_crates(crates.linked(selection)))


if __name__ == "__main__":
    if len(sys.argv) < 2:
        raise SystemExit(__doc__)
    Path(sys.argv[1]).write_bytes(notices(sys.argv[2:]).encode())
