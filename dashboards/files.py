"""Uploads and downloads."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from geocordon.dashboards.language import in_this_language
from geocordon.gis.errors import GeocordonError
from geocordon.gis.exports import FORMATS, as_bytes
from geocordon.gis.language import _


@contextmanager
def on_disk(upload: UploadedFile) -> Iterator[Path]:
    """Hold an upload in a private folder, which refusals do not mention."""
    with TemporaryDirectory() as folder:
        path = Path(folder, _file_name(upload.name))
        path.write_bytes(upload.getbuffer())
        try:
            yield path
        except GeocordonError as error:
            error.args = (str(error).replace(str(path), path.name),)
            raise


def download(label: str, name: str, write: Callable[[Path], object]) -> None:
    """Offer a file that is written only when it is asked for."""
    name = _file_name(name)
    contents = partial(as_bytes, Path(name).suffix, in_this_language(write))
    st.download_button(label, contents, name, on_click="ignore", type="tertiary", icon=":material/download:")


def download_formats(stem: str, write: Callable[[Path], object]) -> None:
    with st.container(gap=None):
        for suffix, (label, _media_type) in FORMATS.items():
            download(_(label), stem + suffix, write)


def _file_name(name: str) -> str:
    stem, dot, suffix = re.sub(r'[\x00-\x1f<>:"/\\|?*]+', "-", name).rpartition(".")
    if len(stem) > 60:  # the end tells versions apart
        stem = f"{stem[:39]}~{stem[-20:]}"
    return f"{stem}{dot}{suffix[:60]}".lstrip(".") or "file"
