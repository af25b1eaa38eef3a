"""Writing that loses nothing: all of a command's files land together, or none does.

Files are made in a staging folder, which is renamed once they are whole and then emptied into
place. A manifest records what each command wrote, so that only those files are ever replaced.
"""

import hashlib
import json
import os
import shutil
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock

from writsim.names import listing
from writsim.problems import OutputError

Writer = Callable[[Path], object]
Manifest = dict[str, dict[str, str]]  # command, then file, then SHA-256

MANIFEST = "manifest.json"
_STAGING, _READY, _LOCK = ".writsim-staging", ".writsim-ready", ".writsim-lock"


def write_files(
    folder: Path,
    command: str,
    files: Mapping[str, Writer],
    *,
    inputs: Iterable[Path] = (),
    outdates: Iterable[str] = (),
) -> None:
    """Replace what `command` last wrote in a folder, and drop what the `outdates` commands did."""
    with output_errors(folder):
        folder.mkdir(parents=True, exist_ok=True)
        with FileLock(folder / _LOCK):
            _move_into_place(folder)
            manifest = _read_manifest(folder)
            _refuse_to_lose(folder, files, manifest, inputs, {command, *outdates})
            manifest = {
                owner: {name: digest for name, digest in written.items() if name not in files}
                for owner, written in manifest.items()
                if owner not in (command, *outdates)
            }
            staging = folder / _STAGING
            shutil.rmtree(staging, ignore_errors=True)
            staging.mkdir()
            try:
                for name, write in files.items():
                    (staging / name).parent.mkdir(parents=True, exist_ok=True)
                    write(staging / name)
                manifest[command] = {name: _digest(staging / name) for name in sorted(files)}
                write_json({"writsim": manifest}, staging / MANIFEST)
                staging.rename(folder / _READY)
                _move_into_place(folder)
            finally:
                shutil.rmtree(staging, ignore_errors=True)
                _move_into_place(folder)  # after Ctrl-C, finish the move that had begun


def write_file(path: Path, write: Writer, *, inputs: Iterable[Path] = ()) -> None:
    """Replace one file that the user named, in one step."""
    with output_errors(path):
        if path.exists() and any(source.exists() and path.samefile(source) for source in inputs):
            raise OutputError(f"{path} is an input of this command. Write to another file.")
        path = path.resolve()  # write through a link, not over it
        if path.exists() and not path.is_file():
            raise OutputError(f"{path} is not a file. Give the name of a file to write.")
        path.parent.mkdir(parents=True, exist_ok=True)
        partial = path.with_name(f".{path.stem}.{os.getpid()}{path.suffix}")
        try:
            write(partial)
            partial.replace(path)
        finally:
            partial.unlink(missing_ok=True)


def finish_interrupted(folder: Path) -> None:
    """Complete the write of a command that was killed while it moved its files into place."""
    if (folder / _READY).exists():
        with output_errors(folder), FileLock(folder / _LOCK):
            _move_into_place(folder)


def write_json(value: object, path: Path) -> None:
    path.write_text(json.dumps(value, indent=2, ensure_ascii=False) + "\n", encoding="utf-8")


@contextmanager
def output_errors(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        reason = "it is a file, not a folder" if isinstance(error, FileExistsError) else None
        raise OutputError(f"Cannot write {path}: {reason or error.strerror or error}.") from None


def _refuse_to_lose(
    folder: Path, files: Iterable[str], manifest: Manifest, inputs: Iterable[Path], gone: set[str]
) -> None:
    present = [name for name in files if os.path.lexists(folder / name)]
    at_risk = {*present, *(name for owner in gone for name in manifest.get(owner, ()))}
    sources = {path.resolve() for path in inputs}
    if read := sorted(name for name in at_risk if (folder / name).resolve() in sources):
        raise OutputError(
            f"{folder} holds an input of this run ({listing(read)}), which would be overwritten. "
            "Choose another folder with --out."
        )
    if "simulate" not in gone and (
        taken := [n for n in present if n in manifest.get("simulate", ())]
    ):
        raise OutputError(f"{listing(taken)} belongs to the run in {folder}. Choose another --out.")
    ours = {name for written in manifest.values() for name in written}
    if foreign := [name for name in present if name not in ours]:
        raise OutputError(
            f"{folder} already holds {listing(foreign)}, which {MANIFEST} does not list as written "
            "by writsim. Move what is there, or choose another folder with --out."
        )
    for name in present:  # Excel locks an open file on Windows: find out before anything moves
        (folder / name).open("r+b").close()


def _move_into_place(folder: Path) -> None:
    """Safe to repeat: the manifest moves last, and until then it says what is left to do."""
    ready = folder / _READY
    if (ready / MANIFEST).exists():
        current = {name for written in _read_manifest(ready).values() for name in written}
        for name in current:
            if (ready / name).exists():
                (folder / name).parent.mkdir(parents=True, exist_ok=True)
                (ready / name).replace(folder / name)
        for written in _read_manifest(folder).values():
            for name in written.keys() - current:
                _remove_if_unedited(folder, name, written[name])
        (ready / MANIFEST).replace(folder / MANIFEST)
    shutil.rmtree(ready, ignore_errors=True)


def _remove_if_unedited(folder: Path, name: str, digest: str) -> None:
    path = folder / name
    if path.is_file() and _digest(path) == digest:
        path.unlink()
        for parent in Path(name).parents[:-1]:
            with suppress(OSError):
                (folder / parent).rmdir()


def _read_manifest(folder: Path) -> Manifest:
    if not (path := folder / MANIFEST).exists():
        return {}
    try:
        manifest = json.loads(path.read_bytes())["writsim"]
        return {
            owner: {name: digest for name, digest in written.items() if _is_inside(name)}
            for owner, written in manifest.items()
        }
    except (ValueError, KeyError, TypeError, AttributeError):
        raise OutputError(f"{path} was not written by writsim. Choose another folder.") from None


def _is_inside(name: str) -> bool:
    return not Path(name).anchor and ".." not in Path(name).parts


def _digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
