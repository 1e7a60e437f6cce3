"""A read-only map from text to plain values, on disk, that opens at once."""

import marshal
import mmap
import os
import tempfile
import weakref
from array import array
from collections.abc import Mapping
from itertools import accumulate
from pathlib import Path
from typing import Any

import marisa_trie

_OFFSET_BYTES = array("I").itemsize


class Store:
    """The file has the length of a trie of the keys, the trie, each value's offset, and the values."""

    def __init__(self, path: Path) -> None:
        self._file = os.open(path, os.O_RDONLY)
        weakref.finalize(self, os.close, self._file)
        content = memoryview(mmap.mmap(self._file, 0, access=mmap.ACCESS_READ))
        trie_end = 8 + int.from_bytes(content[:8])
        self._content = content  # the trie does not keep its buffer alive
        self.keys = marisa_trie.Trie().map(content[8:trie_end])
        self._values_start = trie_end + _OFFSET_BYTES * (len(self.keys) + 1)
        self._offsets = content[trie_end : self._values_start].cast("I")

    def get(self, key: str) -> Any:
        position = self.keys.get(key)
        if position is None:
            return None
        start, end = self._offsets[position], self._offsets[position + 1]
        # Mapping scattered values would make much of the file resident.
        return marshal.loads(os.pread(self._file, end - start, self._values_start + start))


def write_store(path: Path, items: Mapping[str, Any]) -> None:
    keys = marisa_trie.Trie(items)
    values = [b""] * len(keys)
    for key, position in keys.iteritems():
        values[position] = marshal.dumps(items[key])
    trie = keys.tobytes()
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.NamedTemporaryFile(dir=path.parent, delete=False) as file:
        file.write(len(trie).to_bytes(8) + trie)
        file.write(array("I", accumulate(map(len, values), initial=0)))
        file.writelines(values)
        file.flush()
        os.fsync(file.fileno())
    Path(file.name).replace(path)
