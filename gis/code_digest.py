"""A digest of what decides a module's results, so that stored results are redone only when that changes."""

import ast
import hashlib
import json
import re
import tomllib
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from pathlib import Path

ROOT = Path(__file__).parents[1]  # holds gis, classifier, data and sql
# The rest only fetches and stores. The gazetteer and the models have digests of their own.
_DECIDING = ("gis.resolver", "gis.registers", "classifier", "data")
_FACTS = (".toml", ".tsv", ".json", ".txt")
_UNREAD = {"annotation", "returns", "type_comment", "kind"}


@cache
def code_digest(*modules: str, root: Path = ROOT, memory: Path | None = None) -> str:
    """Digest modules, those they import, their queries and the tables beside them, but not their comments.

    Parsing takes a tenth of a second, so the file `memory` keeps the answer until any of them is touched.
    """
    with suppress(OSError, ValueError):
        if memory:
            digest, asked, stamps = json.loads(memory.read_bytes())
            if asked == [str(root), *modules] and stamps == _stamps(map(Path, stamps)):
                return str(digest)
    meanings = _meanings(modules, root)
    listed = sorted((path.relative_to(root).as_posix(), meaning) for path, meaning in meanings.items())
    found = hashlib.blake2b(json.dumps(listed).encode(), digest_size=6).hexdigest()
    if memory:
        stamps = _stamps({*meanings, *(path.parent for path in meanings)})
        memory.write_text(json.dumps([found, [str(root), *modules], stamps]))
    return found


def _stamps(paths: Iterable[Path]) -> dict[str, int]:
    return {str(path): path.stat().st_ctime_ns for path in paths}


def _meanings(modules: Iterable[str], root: Path) -> dict[Path, str]:
    meanings: dict[Path, str] = {}
    waiting = [path for module in modules for path in _sources(module, root)]
    while waiting:
        if (path := waiting.pop()) in meanings:
            continue
        if path.suffix == ".py":
            words: list[str] = []
            _spell(ast.parse(path.read_bytes()), words, waiting, root)
            meanings[path] = " ".join(words)
            waiting += [fact for fact in path.parent.iterdir() if fact.suffix in _FACTS]
        else:
            meanings[path] = _facts(path)
    return meanings


def _spell(node: object, words: list[str], used: list[Path], root: Path) -> None:
    """Write out a syntax tree. Unlike `ast.dump`, it is the same in each version of Python."""
    match node:
        case ast.Expr(value=ast.Constant()) | ast.Constant(value="") | None | []:
            return
        case ast.ImportFrom(module=str(module), names=names):
            for name in names:
                used += _sources(f"{module}.{name.name}", root) or _sources(module, root)
        case ast.Constant(value=str(name)) if re.fullmatch(r"\w+/\w+", name):
            used += root.glob(f"sql/queries/{name}.sql")
    if isinstance(node, ast.AST):
        words.append(f"({type(node).__name__}")
        for field, value in ast.iter_fields(node):
            if field not in _UNREAD:
                _spell(value, words, used, root)
        words.append(")")
    elif isinstance(node, list):
        for item in node:
            _spell(item, words, used, root)
        words.append(";")
    else:
        words.append(ascii(node))


def _sources(module: str, root: Path) -> list[Path]:
    name = module.removeprefix("geocordon.")
    if name == module or not name.startswith(_DECIDING):
        return []
    stem = root.joinpath(*name.split("."))
    return [path for path in (stem.with_suffix(".py"), stem / "__init__.py") if path.is_file()]


def _facts(path: Path) -> str:
    text = path.read_text(encoding="utf-8")
    if path.suffix == ".toml":
        return json.dumps(tomllib.loads(text), default=str)
    return " ".join(re.sub(r"--.*", "", text).split()) if path.suffix == ".sql" else text
