"""Makes a release from a wheel: the wheel itself, an archive with the same program and notices, and their checksums."""

import argparse
import gzip
import hashlib
import io
import shutil
import stat
import tarfile
import zipfile
from pathlib import Path

import without_colour_profile

PROGRAMS = ("boardwright", "boardwright.exe")
# The start of a function's name, as a table of symbols has it.
SYMBOL = b"11boardwright3cli"
# Every file gets this time, 1 January 1980, so that the same program gives the same archive.
FIXED_TIME = 315532800


def faults(files: dict[str, bytes], private_folders: list[str]) -> list[str]:
    """Lists what the files of a wheel hold that must not be handed out."""
    found = []
    for name, contents in files.items():
        for folder in private_folders:
            if any(start.encode() in contents for start in [f"{folder}\\", folder.replace("\\", "/") + "/"]):
                found.append(f"{name} names the folder {folder}")
        if SYMBOL in contents:
            found.append(f"{name} is not stripped")
        if without_colour_profile.is_in(contents):
            found.append(f"{name} holds Adobe's colour profile")
    return found


def mode(name: str) -> int:
    return 0o755 if name in PROGRAMS else 0o644


def write_zip(path: Path, folder: str, files: dict[str, bytes]) -> None:
    with zipfile.ZipFile(path, "w") as archive:
        for name, contents in files.items():
            entry = zipfile.ZipInfo(f"{folder}/{name}")
            entry.external_attr = (stat.S_IFREG | mode(name)) << 16
            archive.writestr(entry, contents, zipfile.ZIP_DEFLATED)


def write_tar(path: Path, folder: str, files: dict[str, bytes]) -> None:
    with gzip.GzipFile(path, "wb", 6, mtime=FIXED_TIME) as packed, tarfile.open(fileobj=packed, mode="w") as archive:
        for name, contents in files.items():
            entry = tarfile.TarInfo(f"{folder}/{name}")
            entry.size, entry.mode, entry.mtime = len(contents), mode(name), FIXED_TIME
            archive.addfile(entry, io.BytesIO(contents))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("wheel", type=Path)
    parser.add_argument("out", type=Path)
    parser.add_argument("--target", required=True)
    audit = parser.add_mutually_exclusive_group(required=True)
    audit.add_argument("--audit", nargs="+", metavar="FOLDER", help="refuse these paths, symbols and Adobe's profile")
    audit.add_argument("--no-audit", action="store_true")
    arguments = parser.parse_args()

    with zipfile.ZipFile(arguments.wheel) as wheel:
        files = {Path(name).name: wheel.read(name) for name in wheel.namelist()}
    if files.keys().isdisjoint(PROGRAMS):
        raise SystemExit(f"error: the wheel holds no program, only {', '.join(files)}")
    if arguments.audit and (found := faults(files, arguments.audit)):
        raise SystemExit("\n".join(f"error: {fault}" for fault in found))

    folder = f"boardwright-{arguments.wheel.name.split('-')[1]}-{arguments.target}"
    ending, write = (".zip", write_zip) if "windows" in arguments.target else (".tar.gz", write_tar)
    made = [arguments.out / (folder + ending), arguments.out / arguments.wheel.name]
    write(made[0], folder, {name: files[name] for name in [*PROGRAMS, "LICENSES.txt"] if name in files})
    shutil.copyfile(arguments.wheel, made[1])
    sums = "".join(f"{hashlib.sha256(path.read_bytes()).hexdigest()}  {path.name}\n" for path in made)
    (arguments.out / "SHA256SUMS").write_bytes(sums.encode())
    for path in made:
        print(f"wrote {path.name}, {path.stat().st_size / 1e6:.1f} MB")


if __name__ == "__main__":
    main()
