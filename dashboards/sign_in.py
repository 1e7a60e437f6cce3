"""Finds out who is at the browser."""

import streamlit as st

from geocordon.dashboards.settings import SignIn
from geocordon.dashboards.text import empty_state
from geocordon.gis.access import Actor, local_actor

# The provider sends people back to the first page, so the browser keeps the link that they followed.
_KEEP_LINK = "<script>sessionStorage.link = location.pathname + location.search</script>"
_FOLLOW_LINK = """<script>
if (sessionStorage.link?.length > 1) location.replace(location.origin + sessionStorage.link);
delete sessionStorage.link;
</script>"""


def admit(sign_in: SignIn | None) -> Actor | None:
    """Return the person, or else show them how to get in."""
    if sign_in is None:
        return local_actor()
    email = str(st.user.get("email") or "").lower()
    is_theirs = st.user.get("email_verified") not in (False, "false")
    if st.user.is_logged_in and is_theirs and (role := sign_in.role(email)):
        st.container(key="script").html(_FOLLOW_LINK, unsafe_allow_javascript=True)
        return Actor(email, role, signed_in=True)
    with st.container(key="gate", horizontal_alignment="center"):
        if st.user.is_logged_in:
            advice = "Ask whoever runs this dashboard to list your verified e-mail address."
            empty_state(f"{email or 'This account'} has no access", advice)
            st.button("Sign out", on_click=st.logout)
        else:
            empty_state("Sign in to geocordon", "Use your organisation's account.")
            st.button("Sign in", type="primary", on_click=st.login)
            st.html(_KEEP_LINK, unsafe_allow_javascript=True)
    return None
