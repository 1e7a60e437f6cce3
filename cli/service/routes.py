"""The service's requests."""

from importlib.metadata import version
from typing import Annotated, Any

from fastapi import APIRouter, Body, Depends, FastAPI, HTTPException, Query, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from fastapi.security import HTTPBearer
from fastapi_offline import FastAPIOffline
from starlette.middleware.body_limit import RequestBodyLimitMiddleware

from geocordon.cli.service.bodies import (
    CHANGE_COLUMNS,
    LONGEST_TEXT,
    Address,
    Answer,
    Change,
    Feed,
    Health,
    Line,
    Order,
    Refusal,
    Verified,
)
from geocordon.cli.service.guard import LEAST_LINES, Allowance, TokenGuard
from geocordon.gis import exports
from geocordon.gis.database import Database
from geocordon.gis.errors import GeocordonError
from geocordon.gis.matching import COLUMNS, Border, Declaration, record_checks

MOST_LINES = 10_000
MOST_MEGABYTES = 10

_FEED_LINES = 1000  # that a feed counts as
_FAULTS_TOLD = 5
_REFUSALS = {
    401: "The token is missing or wrong",
    413: "The request is too large",
    422: "The request is malformed; the detail says where",
    429: "Too many lines in a minute; see the header Retry-After",
    503: "There is no answer now, so hold the goods; the detail says why",
}


def make_app(database: Database, border: Border, token: str, allowance: Allowance) -> FastAPI:
    most_lines = min(MOST_LINES, allowance.lines_a_minute)
    router = APIRouter(
        prefix="/v1",
        dependencies=[Depends(HTTPBearer(scheme_name="token"))],  # for the page; TokenGuard checks it
        responses={code: {"model": Refusal, "description": words} for code, words in _REFUSALS.items()},
    )

    @router.post("/match", response_model=list[Answer])
    def match(lines: Annotated[list[Line], Body(max_length=most_lines)]) -> Any:
        """Judge each line by all the measures in force on its date, and record the check.

        The answers are in the order of the lines. A line passes if its `action` is empty or `exempt`.
        """
        allowance.take(len(lines))
        declarations = [Declaration(**line.model_dump(exclude_none=True)) for line in lines]
        matches = border.check(declarations)
        record_checks(database, declarations, matches, "service")
        return [dict(zip(COLUMNS, each.cells(), strict=True)) for each in matches]

    @router.post("/verify", response_model=list[Verified])
    def verify(addresses: Annotated[list[Address], Body(max_length=most_lines)]) -> Any:
        """Find the administrative units of each address."""
        allowance.take(len(addresses))
        found = border.verifier.verify_many((each.address, each.country or "") for each in addresses)
        return [each._asdict() for each in found]

    @router.get("/feed", response_model=Feed[Change] | Feed[Order])
    def feed(since: Annotated[str | None, Query(description="The id of an earlier feed")] = None) -> Any:
        """Give all that is in force, or what has changed since an earlier feed."""
        allowance.take(min(_FEED_LINES, most_lines))
        if since is None:
            whole = exports.feed(database)
            return Feed[Order](feed=whole.id, rows=[row._asdict() for row in whole.rows])
        border.enforcement()  # a database that is down is not the caller's fault
        try:
            found = exports.feed_changes(database, since)
        except GeocordonError as error:
            raise HTTPException(422, str(error)) from error
        rows = [dict(zip(CHANGE_COLUMNS, (*each[:-1], *each.row), strict=True)) for each in found.rows]
        return Feed[Change](feed=found.id, rows=rows)

    @router.get("/health")
    def health() -> Health:
        """Tell whether checks can be answered, and by which versions."""
        allowance.take()
        incidents = border.enforcement().incidents.values()
        return Health(status="ok", versions={each.name: each.version or 0 for each in incidents})

    limits = (
        f"A request has at most {most_lines:,} lines and {MOST_MEGABYTES} MB, and a field {LONGEST_TEXT:,}"
        f" characters. The service takes {allowance.lines_a_minute:,} lines a minute, and counts a request as"
        f" {LEAST_LINES} at least. Press Authorize, and give the token that `geocordon serve` printed."
    )
    app = FastAPIOffline(
        redoc_url=None,
        static_url="/docs/files",
        title="geocordon",
        version=version("geocordon"),
        description=limits,
        swagger_ui_parameters={"validatorUrl": None},  # it would send the schema to swagger.io
        exception_handlers={RequestValidationError: _malformed, GeocordonError: _unable},
    )
    app.include_router(router)
    app.add_middleware(RequestBodyLimitMiddleware, max_body_size=MOST_MEGABYTES * 1_000_000)
    app.add_middleware(TokenGuard, token=token, open_paths=("/docs", "/openapi.json"))
    return app


def _malformed(_request: Request, error: RequestValidationError) -> JSONResponse:
    faults = [f"{'.'.join(map(str, each['loc']))}: {each['msg']}" for each in error.errors()[:_FAULTS_TOLD]]
    return JSONResponse({"detail": "; ".join(faults)}, 422)


def _unable(_request: Request, error: GeocordonError) -> JSONResponse:
    return JSONResponse({"detail": str(error)}, 503)
