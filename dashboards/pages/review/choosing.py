"""A table whose chosen row is known by what it is, since colleagues change the rows around it."""

from collections.abc import Mapping, Sequence
from typing import Any

import streamlit as st

from geocordon.dashboards.tables import table


class Choice[Key]:
    def __init__(self, name: str, rows: Mapping[Key, Sequence[object]]) -> None:
        """What was chosen stays so even after it has left the rows, until the reviewer moves on."""
        self._name, self._rows = name, rows
        self._keys: list[Key | None] = list(rows)
        if st.session_state.get(name) is None:
            st.session_state[name] = next(iter(rows), None)
        self.key: Key | None = st.session_state[name]

    def show(self, headings: Sequence[str], columns: Mapping[str, Any], visible: int, part: float) -> None:
        def choose(position: int) -> None:
            st.session_state[self._name] = self._keys[position]

        widget = f"{self._name} {hash(tuple(self._keys))}"
        marked = [self._keys.index(self.key)] if self.key in self._rows else []
        st.session_state[widget] = {"selection": {"rows": marked, "cells": []}}
        table(
            headings,
            self._rows.values(),
            columns,
            visible=visible,
            part=part,
            choice=widget,
            on_choice=choose,
        )

    def move_on(self) -> None:
        later = self._keys[self._keys.index(self.key) + 1 :] if self.key in self._rows else []
        st.session_state[self._name] = next(iter(later), None)
