"""What is sent and answered, for FastAPI to check and to describe."""

from collections.abc import Mapping
from datetime import date
from typing import Annotated, Any, TypedDict, get_type_hints

from pydantic import BaseModel, ConfigDict, Field

from geocordon.gis import resolver
from geocordon.gis.exports.feeds import FeedChange, FeedRow
from geocordon.gis.incidents import Ruling
from geocordon.gis.matching import COLUMNS

LONGEST_TEXT = 2000

type Text = Annotated[str, Field(max_length=LONGEST_TEXT)] | None


class _Body(BaseModel):
    """A misspelt field is refused: left out, it could let a shipment pass."""

    model_config = ConfigDict(extra="forbid", coerce_numbers_to_str=True)


class Line(_Body):
    model_config = ConfigDict(json_schema_extra={"examples": [{"id": "00103", "hs_code": "1604.20"}]})

    id: Text = Field(None, description="The maker's id in the register")
    name: Text = Field(None, description="The maker's name")
    address: Text = Field(None, description="The maker's address")
    country: Text = Field(None, description="The maker's country, as a code or a name")
    product: Text = Field(None, description="The goods, in words")
    hs_code: Text = Field(None, description="Their tariff code, at any length")
    date: Text = Field(None, description="Such as 2025-12-31; by default today")
    origin: Text = Field(None, description="Where the goods come from; part several by semicolons")
    reference: Text = Field(None, description="Your number for the line, kept in the record of checks")


class Address(_Body):
    address: Annotated[str, Field(max_length=LONGEST_TEXT)]
    country: Text = Field(None, description="A code or a name; by default it is found from the address")


class Health(BaseModel):
    status: str
    versions: dict[str, int] = Field(description="The version of each incident that checks are judged by")


class Refusal(BaseModel):
    detail: str


def _answer(name: str, types: Mapping[str, Any], columns: tuple[str, ...]) -> Any:
    """A TypedDict, since a model cannot have a field named `register`."""
    make: Any = TypedDict
    return make(name, {column: types.get(column, str) for column in columns})


Answer = _answer(
    "Answer", get_type_hints(Ruling) | {"match_score": float, "judged_for": date | None}, COLUMNS
)
Verified = _answer("Verified", get_type_hints(resolver.Verification), (*resolver.COLUMNS, "notes"))
Order = _answer("Order", get_type_hints(FeedRow), FeedRow._fields)
CHANGE_COLUMNS = (*FeedChange._fields[:-1], *FeedRow._fields)
Change = _answer("Change", get_type_hints(FeedChange) | get_type_hints(FeedRow), CHANGE_COLUMNS)


class Feed[Row](BaseModel):
    feed: str = Field(description="Its id, to give as `since` next time")
    rows: list[Row]
