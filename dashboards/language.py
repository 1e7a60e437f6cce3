"""Which language a browser is answered in, and the switch that changes it."""

import json
import re
from collections.abc import Callable, Mapping
from functools import cache
from pathlib import Path

import streamlit as st
from babel import Locale
from streamlit.runtime.scriptrunner import get_script_run_ctx

from geocordon.gis.language import ENGLISH, _, current_language, languages, speaking

_COOKIE = "geocordon-language"
_IN_SCRIPT = re.compile(r'_\("([^"]+)"')


def browser_language(cookies: Mapping[str, str], accepted: str, default: str) -> str:
    """The switch's last choice comes first, then a default other than English, then the browser's list."""
    asked = [re.split("[-;]", each.strip())[0].lower() for each in accepted.split(",")]
    wishes = [cookies.get(_COOKIE), default if default != ENGLISH else None, *asked]
    return next((each for each in wishes if each and each in languages()), ENGLISH)


def session_language() -> str | None:
    """Callbacks and dialogs run outside the page's own code, so the language is looked up when needed."""
    return st.session_state.get("language") if get_script_run_ctx(suppress_warning=True) else None


def begin_page(default: str) -> str:
    """Return the session's language."""
    if "language" not in st.session_state:
        accepted = st.context.headers.get("Accept-Language", "")
        st.session_state["language"] = browser_language(st.context.cookies, accepted, default)
    st.session_state["just switched"] = st.session_state.get("last language") != st.session_state["language"]
    st.session_state["last language"] = language = str(st.session_state["language"])
    return language


def show_switch() -> None:
    def switch(language: str) -> None:
        st.session_state.update({"language": language, "language chosen": True})

    language = current_language()
    for other in languages():
        if other != language:
            name = str(Locale.parse(other).display_name)
            st.button(name, f"speak {other}", type="tertiary", on_click=switch, args=[other])
    script = f'document.documentElement.lang = "{language}";'
    if st.session_state.get("language chosen"):
        script += f'document.cookie = "{_COOKIE}={language}; path=/; max-age=31536000; samesite=lax";'
    st.container(key="script-language").html(f"<script>{script}</script>", unsafe_allow_javascript=True)


def kept(key: str) -> str:
    """Return a key for a widget with translated choices. The browser knows a choice only by its words."""
    if st.session_state.get("just switched") and key in st.session_state:
        st.session_state[key] = st.session_state[key]
    return key


def worded[Key](labels: Mapping[Key, str]) -> Callable[[Key], str]:
    """Return a widget's `format_func` for labels that are marked with N_."""
    return {key: _(label) for key, label in labels.items()}.__getitem__


def in_this_language[**Arguments, Outcome](
    work: Callable[Arguments, Outcome],
) -> Callable[Arguments, Outcome]:
    """Return work that keeps the current language on another thread."""
    return speaking(current_language())(work)


def script_words() -> dict[str, str]:
    """Return the translations that assets/words.js needs."""
    return {message: _(message) for message in _script_messages()}


def with_words(module: str) -> str:
    """Return HTML that runs one of our scripts in the current language."""
    learn = f'import("/assets/words.js").then((words) => words.learn({json.dumps(script_words())}))'
    return f'<script>{learn}; import("/assets/{module}")</script>'


@cache
def _script_messages() -> list[str]:
    scripts = sorted(Path(__file__).with_name("assets").glob("*.js"))
    return [each for path in scripts for each in _IN_SCRIPT.findall(path.read_text(encoding="utf-8"))]
