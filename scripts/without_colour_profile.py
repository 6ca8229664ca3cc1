"""Keeps Adobe's colour profile out of a build. Usage: cargo build --config "$(without_colour_profile.py)"

printpdf 0.12 compiles in a profile whose terms bind whoever passes it on. We never use it, but no optimiser can tell.
This copies that crate into the target folder with the profile's files emptied, and prints the setting that makes Cargo
use the copy. Cargo.lock stays as it is.
"""

import json
import shutil
from pathlib import Path

import crates

PROFILE = "src/res/CoatedFOGRA39.icc"
TERMS = f"{PROFILE}.LICENSE.txt"
SAMPLE_BYTES = 256


def is_in(program: bytes) -> bool:
    """Says whether a compiled program holds the profile, by looking for its header."""
    return (crates.named("printpdf").folder / PROFILE).read_bytes()[:SAMPLE_BYTES] in program


def copy_of_printpdf() -> Path:
    printpdf = crates.named("printpdf")
    if not (printpdf.folder / PROFILE).is_file():
        raise SystemExit(f"error: printpdf {printpdf.version} has no {PROFILE}, so remove this script and its uses")
    copy = Path(crates.metadata()["target_directory"], "without-colour-profile", printpdf.folder.name)
    # A copy that is there stays, or Cargo would compile it again.
    if not copy.exists():
        draft = copy.with_name("draft")
        shutil.rmtree(draft, ignore_errors=True)
        shutil.copytree(printpdf.folder, draft)
        for name in [PROFILE, TERMS]:
            (draft / name).write_bytes(b"")
        manifest = (draft / "Cargo.toml").read_text(encoding="utf-8")
        # Nobody needs its shared library, for whose sake all its dependencies would be optimised twice.
        manifest = manifest.replace('"cdylib",', "")
        # Cargo hides a dependency's warnings only if it comes from a registry.
        (draft / "Cargo.toml").write_text(manifest + '\n[lints.rust]\nwarnings = "allow"\n', encoding="utf-8")
        draft.rename(copy)
    return copy


if __name__ == "__main__":
    # TOML reads JSON's escapes, so the line is plain ASCII whatever the path.
    print(f"paths={json.dumps([str(copy_of_printpdf())])}", end="")
