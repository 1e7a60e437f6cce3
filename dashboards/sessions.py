"""Who is let in, and until when. A browser holds only a random key, so a session ends here for every tab."""

import math
import secrets
import time
from dataclasses import dataclass

from starlette.requests import HTTPConnection
from starlette.responses import Response

from geocordon.gis.access import Actor

_LAPSED_SECONDS = 3600  # as long as Streamlit keeps the unsaved work of a page that it has lost


@dataclass
class Session:
    actor: Actor
    ends_at: float = math.inf
    id_token: str = ""  # the provider wants it back at sign-out

    @property
    def is_open(self) -> bool:
        return time.time() < self.ends_at

    def renew(self, hours: float, id_token: str) -> None:
        self.ends_at, self.id_token = time.time() + hours * 3600, id_token


class Sessions:
    def __init__(self, port: int, is_https: bool) -> None:
        self.cookie = f"geocordon-{port}"  # cookies take no notice of ports
        self.is_https = is_https
        self._by_key: dict[str, Session] = {}

    def new_key(self, session: Session, chosen: str = "") -> str:
        """Return the one key that opens the session from now on."""
        self._by_key = {key: each for key, each in self._kept().items() if each is not session}
        self._by_key[key := chosen or secrets.token_hex(24)] = session
        return key

    def hand_over(self, key: str, response: Response) -> Response:
        response.set_cookie(self.cookie, key, httponly=True, secure=self.is_https, samesite="lax")
        return response

    def of(self, connection: HTTPConnection) -> Session | None:
        """Return the browser's session, which may have lapsed."""
        return self._kept().get(connection.cookies.get(self.cookie, ""))

    def end(self, person: Actor) -> None:
        for session in self._by_key.values():
            if session.actor.name == person.name:
                session.ends_at = 0

    def _kept(self) -> dict[str, Session]:
        long_ago = time.time() - _LAPSED_SECONDS
        return {key: session for key, session in self._by_key.items() if session.ends_at > long_ago}
