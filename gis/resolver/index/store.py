"""A file that holds an index and opens at once: its arrays are mapped into memory, and are not read."""

import marshal
import mmap
import os
import pickle
import tempfile
from pathlib import Path

from geocordon.gis.resolver.index.tables import Index

_ALIGNMENT = 64


def read_index(path: Path) -> Index:
    with path.open("rb") as file:
        outline, spans = marshal.load(file)
        content = memoryview(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ))[_padded(file.tell()) :]
    index: Index = pickle.loads(outline, buffers=[content[start:end] for start, end in spans])
    return index


def write_index(path: Path, index: Index) -> None:
    buffers: list[pickle.PickleBuffer] = []
    outline, spans, end = pickle.dumps(index, 5, buffer_callback=buffers.append), [], 0
    for buffer in buffers:
        spans.append((start := _padded(end), end := start + buffer.raw().nbytes))
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.NamedTemporaryFile(dir=path.parent, delete=False) as file:
        for part in (memoryview(marshal.dumps((outline, spans))), *(buffer.raw() for buffer in buffers)):
            file.write(part)
            file.write(bytes(_padded(file.tell()) - file.tell()))
        file.flush()
        os.fsync(file.fileno())
    Path(file.name).replace(path)


def _padded(size: int) -> int:
    return size + -size % _ALIGNMENT
