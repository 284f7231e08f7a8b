"""The files behind a recording, known by their hashes."""

from pathlib import Path

from disk.limits import MAX_BYTES
from engine.errors import InputError
from engine.events import Tell
from retrodice.games import Recipe
from retrodice.games.options import TODAY
from retrodice.runtime.scripts.reader import Script
from retrodice.runtime.scripts.steps import BUILT_IN, INSERTED, UsedFile

_MOST_FILES = 2000


def used_file(role: str, path: Path) -> UsedFile:
    import hashlib  # slow to load, and only scripts need it

    digest = hashlib.sha256()
    if role == "roms" and not path.is_file():
        from c64.roms import rom_folder  # loads numpy

        path = rom_folder(path)
    if path.is_dir():
        for name, file in _folder_content(path):
            digest.update(f"{name}\0{used_file(role, file).sha256}\0".encode(errors="replace"))
    else:
        with path.open("rb") as stream:
            digest.update(stream.read(MAX_BYTES))
    return UsedFile(role, digest.hexdigest(), path)


def _folder_content(folder: Path) -> list[tuple[str, Path]]:
    named = ((file.relative_to(folder).as_posix(), file) for file in folder.rglob("*"))
    visible = [(name, file) for name, file in named if "/." not in f"/{name}" and file.is_file()]
    return sorted(visible)[:_MOST_FILES]


def files_of(recipe: Recipe) -> list[UsedFile]:
    files = [used_file(role, path) for role, path in recipe.files()]
    if built_in := recipe.spec.built_in(recipe.options):
        files.insert(0, used_file(BUILT_IN, built_in)._replace(path=Path(built_in.name)))
    return files


def as_scripted(recipe: Recipe, script: Script, seed: int | None) -> Recipe:
    """The command line counts first, then the script's header."""
    if script.game not in (None, recipe.spec.name):
        raise InputError(f"{script.path}: is a script for `retrodice {script.game}`.")
    chosen = script.options | recipe.given()
    if recipe.daily == TODAY:
        chosen["daily"] = script.options.get("daily", recipe.dated().daily)
    chosen["seed"] = (script.seed or 0) if seed is None else seed
    return _with_recorded_files(recipe.with_options(**chosen), script)


def _with_recorded_files(recipe: Recipe, script: Script) -> Recipe:
    """`recipe` for a script's run, with the recording's own files wherever it names none."""

    def recorded(role: str) -> tuple[Path, ...]:
        paths = tuple(script.find(str(file.path)) for file in script.files if file.role == role)
        for path in paths:
            if not path.exists():
                raise InputError(
                    f"{script.path}: was recorded with {path}, which is not there. "
                    "Name that file on the command line."
                )
        return paths

    for name, option in recipe.options.declared().items():
        if option.role and name not in recipe.given() and (paths := recorded(option.role)):
            recipe = recipe.with_options(**{name: paths if option.many else paths[0]})
    return recipe.with_options(run_by="script")


def check_recorded_files(recipe: Recipe, script: Script, tell: Tell) -> None:
    """Refuse to replay against other files, where the same keys would do other things."""
    unhashed = {file.role for file in script.files if not file.sha256}
    then = [file for file in script.files if file.role not in unhashed]
    if not then:
        return
    now = files_of(recipe) + [
        used_file(file.role, script.find(str(file.path))) for file in then if file.role == INSERTED
    ]
    now = [file for file in now if file.role not in unhashed]
    if [file.sha256 for file in then] == [file.sha256 for file in now]:
        return
    then_only, now_only = _unmatched(then, now), _unmatched(now, then)
    if {file.role for file in then_only} == {file.role for file in now_only} == {BUILT_IN}:
        tell(f"{script.path}: was recorded with a different built-in disk, so it may go astray.")
        return
    if not then_only and not now_only:
        then_only, now_only = then, now
    raise InputError(
        f"{script.path}: was recorded with a different disk: {_named(then_only)}, not "
        f"{_named(now_only)}. Give the same files, or delete the script's `file` lines."
    )


def _unmatched(files: list[UsedFile], others: list[UsedFile]) -> list[UsedFile]:
    return [file for file in files if file.sha256 not in {other.sha256 for other in others}]


def _named(files: list[UsedFile]) -> str:
    names = [
        "the built-in disk"
        if file.role == BUILT_IN
        else f"{file.path} (SHA-256 {file.sha256[:12]})"
        for file in files
    ]
    return " and ".join(names) or "none"
