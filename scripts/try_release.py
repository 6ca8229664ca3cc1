"""Tries the archive and the wheel of a release as a new user would. Usage: try_release.py FOLDER"""

import hashlib
import os
import re
import shutil
import subprocess
import sys
import tempfile
import venv
from pathlib import Path

IS_WINDOWS = sys.platform == "win32"
PROGRAM = "boardwright.exe" if IS_WINDOWS else "boardwright"
SHEETS = ["board.pdf", "rules.pdf", "pieces.pdf"]
HEADING = re.compile(r"^.+\n=+$", re.MULTILINE)


def require(holds: bool, fault: str) -> None:
    if not holds:
        raise SystemExit(f"error: {fault}")


def run(program: Path, folder: Path, *arguments: str) -> str:
    """Runs a program with only its own folder on the PATH, and so with no Rust."""
    settings = {"PATH": str(program.parent), "HOME": str(folder)}
    settings |= {name: os.environ[name] for name in ["SYSTEMROOT", "TEMP", "USERPROFILE"] if name in os.environ}
    done = subprocess.run(
        [str(program), *arguments], cwd=folder, env=settings, capture_output=True, encoding="utf-8", errors="replace"
    )
    require(done.returncode == 0, f"`{program.name} {' '.join(arguments)}` failed:\n{done.stderr}")
    return done.stdout


def verified_files(release: Path) -> list[Path]:
    files = []
    for line in (release / "SHA256SUMS").read_text(encoding="utf-8").splitlines():
        checksum, name = line.split()
        require(hashlib.sha256((release / name).read_bytes()).hexdigest() == checksum, f"{name} has a wrong checksum")
        files.append(release / name)
    return files


def install_wheel(wheel: Path, place: Path) -> Path:
    venv.create(place, with_pip=True, symlinks=not IS_WINDOWS)
    programs = place / ("Scripts" if IS_WINDOWS else "bin")
    python = programs / ("python.exe" if IS_WINDOWS else "python")
    run(python, place, "-m", "pip", "install", "--no-index", "--no-cache-dir", str(wheel))
    return programs / PROGRAM


def use(program: Path, installation: Path, folder: Path) -> list[bytes]:
    """Builds `gato` in an empty folder, and returns its sheets."""
    folder.mkdir()
    run(program, folder, "build", "gato")
    sheets = [(folder / "out" / "gato" / name).read_bytes() for name in SHEETS]
    require(all(sheet.startswith(b"%PDF") for sheet in sheets), f"{program} wrote a sheet that is no PDF")

    # A user's template is run by a second copy of the program, so it has to find itself.
    run(program, folder, "new", "mine", "--template", "winning")
    run(program, folder, "check", "mine")

    files = list(installation.rglob("LICENSES.txt"))
    require(len(files) == 1, f"{program} comes without LICENSES.txt")
    notices = " ".join(files[0].read_text(encoding="utf-8").split())
    for line in HEADING.sub("", run(program, folder, "licenses")).splitlines():
        require(" ".join(line.split()) in notices, f"LICENSES.txt lacks this line of `boardwright licenses`: {line}")
    return sheets


def main(release: Path) -> None:
    archive, wheel = sorted(verified_files(release), key=lambda path: path.suffix == ".whl")
    with tempfile.TemporaryDirectory() as temporary:
        unpacked, environment = Path(temporary, "unpacked"), Path(temporary, "environment")
        shutil.unpack_archive(archive, unpacked)
        from_archive, from_wheel = next(unpacked.glob(f"*/{PROGRAM}")), install_wheel(wheel, environment)
        require(from_archive.read_bytes() == from_wheel.read_bytes(), "the archive and the wheel hold other programs")
        first = use(from_archive, unpacked, Path(temporary, "first"))
        second = use(from_wheel, environment, Path(temporary, "José's games"))
        require(first == second, "the sheets depend on the folder that they are built in")
    print("the archive and the wheel each build gato in an empty folder, with no Rust on the PATH")


if __name__ == "__main__":
    require(len(sys.argv) == 2, "usage: try_release.py FOLDER")
    main(Path(sys.argv[1]).resolve())
