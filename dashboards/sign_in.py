"""Sign-in with an OpenID Connect provider. Streamlit's own has no session that the server could end."""

import logging
import secrets
from collections.abc import Mapping
from typing import Any
from urllib.parse import urlencode

from authlib.common.urls import add_params_to_uri
from authlib.integrations.starlette_client import OAuth
from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.middleware.sessions import SessionMiddleware
from starlette.requests import Request
from starlette.responses import PlainTextResponse, RedirectResponse, Response
from starlette.routing import Route
from starlette.types import Receive, Scope, Send

from geocordon.dashboards.entrance import gate
from geocordon.dashboards.sessions import Session, Sessions
from geocordon.dashboards.settings import ID_CLAIMS, SignIn, verified_email
from geocordon.dashboards.text import sentence
from geocordon.gis.language import _

_SECONDS_TO_SIGN_IN = 1800
_SECONDS_TO_ANSWER = 20
_LONGEST_LINK = 1000  # it waits in a cookie

_log = logging.getLogger(__name__)


class SignInEntrance:
    def __init__(self, settings: SignIn, sessions: Sessions) -> None:
        self._settings, self._sessions, self._url = settings, sessions, settings.url.rstrip("/")
        self._callback = f"{self._url}/oauth2callback"
        self._provider = OAuth().register(
            "provider",
            client_id=settings.client_id,
            client_secret=settings.client_secret,
            server_metadata_url=settings.provider,
            issuer=settings.issuer,
            client_kwargs={
                "scope": "openid email profile",
                "code_challenge_method": "S256",
                "timeout": _SECONDS_TO_ANSWER,
            },
        )
        self._routes = [
            Route("/sign-in", self._leave_for_provider),
            Route("/oauth2callback", self._return_from_provider),
            Route("/sign-out", self._sign_out, methods=["POST"]),
            Route("/session", self._report),
        ]
        attempts = Middleware(
            SessionMiddleware,
            secret_key=secrets.token_hex(32),
            session_cookie=f"{sessions.cookie}-attempt",
            max_age=_SECONDS_TO_SIGN_IN,
            https_only=sessions.is_https,
        )
        self._app = Starlette(
            routes=[*self._routes, Route("/{page:path}", self._invite)], middleware=[attempts]
        )

    def takes(self, request: Request) -> bool:
        return any(request.scope["path"] == route.path for route in self._routes)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        await self._app(scope, receive, send)

    async def _invite(self, request: Request) -> Response:
        link = f"{request.url.path}?{request.url.query}".removesuffix("?")
        return self._gate(_("Sign in to geocordon"), _("Use your organisation's account."), link)

    async def _leave_for_provider(self, request: Request) -> Response:
        request.session["link"] = link = request.query_params.get("link", "")[:_LONGEST_LINK]
        try:
            response: Response = await self._provider.authorize_redirect(
                request, self._callback, prompt="select_account"
            )
        except Exception as error:
            return self._failed(error, link)
        return response

    async def _return_from_provider(self, request: Request) -> Response:
        if not request.query_params.keys() & {"code", "error"}:  # from signing out
            return RedirectResponse(self._url, 303)
        link = request.session.get("link", "")
        try:
            token = await self._provider.authorize_access_token(request)
            claims = await self._claims(token)
        except Exception as error:
            return self._failed(error, link)
        if not (actor := self._settings.actor(claims)):
            return self._gate(*_no_access(claims), link, _("Use another account"))
        session = self._sessions.of(request) or Session(actor)
        if session.actor != actor:
            self._sessions.end(session.actor)  # or their open tabs would go on acting
            session = Session(actor)
        session.renew(self._settings.session_hours, token["id_token"])
        key = self._sessions.new_key(session)
        return self._sessions.hand_over(key, RedirectResponse(f"{self._url}/{link.lstrip('/')}", 303))

    async def _claims(self, token: dict[str, Any]) -> Mapping[str, Any]:
        """A provider may keep the e-mail address, or the word that it is verified, out of the ID token."""
        claims: Mapping[str, Any] = token["userinfo"]
        if self._settings.actor(claims) or "userinfo_endpoint" not in self._provider.server_metadata:
            return claims
        try:
            more = await self._provider.userinfo(token=token)
        except Exception as error:  # they are not let in, but still need to be told their id
            _log.warning("The provider gave no user information: %r", error)
            return claims
        return {**claims, **more} if more.get("sub") == claims["sub"] else claims

    async def _sign_out(self, request: Request) -> Response:
        onward = self._url
        if session := self._sessions.of(request):
            self._sessions.end(session.actor)
            if endpoint := self._provider.server_metadata.get("end_session_endpoint"):
                hints = {
                    "client_id": self._settings.client_id,
                    "id_token_hint": session.id_token,
                    "post_logout_redirect_uri": self._callback,
                }
                onward = add_params_to_uri(endpoint, hints)
        return RedirectResponse(onward, 303)

    async def _report(self, request: Request) -> Response:
        """Tell assets/session.js how the browser's session stands."""
        session = self._sessions.of(request)
        state = "ended" if session is None else "open" if session.is_open else "lapsed"
        return PlainTextResponse(state, headers={"Cache-Control": "no-store"})

    def _failed(self, error: Exception, link: str) -> Response:
        """Authlib passes on the errors of its HTTP and JOSE libraries, which change between releases."""
        _log.warning("A sign-in failed: %r", error)
        code, said = getattr(error, "error", None), getattr(error, "description", None)
        if code == "mismatching_state":
            cause = _("It took too long, was finished already, or was begun in another browser or tab")
        elif code == "mismatching_issuer":
            cause = _(
                "The provider has an unexpected name. Set issuer in [sign_in] if it is right. {said}",
                said=said,
            )
        elif code:
            cause = _("The exchange with the provider ended in “{code}”", code=code) + (
                f": {said}" if said else ""
            )
        else:
            cause = _(
                "The provider gave no usable answer ({name}: {error})", name=type(error).__name__, error=error
            )
        return self._gate(_("The sign-in failed"), sentence(cause[:500]), link, _("Try again"))

    def _gate(self, title: str, advice: str, link: str, label: str = "") -> Response:
        return gate(
            title, advice, (f"{self._url}/sign-in?{urlencode({'link': link})}", label or _("Sign in"))
        )


def _no_access(claims: Mapping[str, Any]) -> tuple[str, str]:
    ids = [f"{claim}:{claims[claim]}" for claim in ID_CLAIMS if claims.get(claim)]
    email = claims.get("email")
    if verified_email(claims):
        cause, ids = _("It is not listed."), [str(email), *ids]
    elif email:
        cause = _("The provider does not say that this e-mail address is verified.")
    else:
        cause = _("It is not listed, and the provider gives no e-mail address.")
    return (
        _("{email} has no access", email=email) if email else _("This account has no access"),
        f"{cause} " + _("Ask whoever runs this dashboard to list {ids}", ids=_(" or ").join(ids)),
    )
