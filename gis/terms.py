"""The fixed values of a list's columns, as a reader sees them."""

from geocordon.gis.language import N_, _

_TERMS = frozenset(
    (
        *(N_("ban"), N_("certify"), N_("test"), N_("monitor"), N_("exempt")),
        *(N_("inside"), N_("undetermined"), N_("outside")),
        *(N_("likely"), N_("possible"), N_("unlocated")),
        *(N_("yes"), N_("unknown"), N_("no"), N_("all products")),
        *(N_("plant"), N_("office"), N_("post box"), N_("vessel")),
        *(N_("verified"), N_("corrected"), N_("ambiguous"), N_("conflict"), N_("unresolved")),
        *(N_("present"), N_("absent"), N_("removed"), N_("former"), N_("reviewed")),
        *(N_("new"), N_("added"), N_("changed"), N_("unchanged")),
        *(N_("hold"), N_("pass"), N_("same"), N_("different")),
        *(N_("draft"), N_("in force"), N_("lifted")),
        *(N_("viewer"), N_("analyst"), N_("approver")),
        *(N_("north"), N_("east"), N_("south"), N_("west")),
    )
)


def term(value: str) -> str:
    """Return one of our own values in the current language, and any other text as it is."""
    return _(value) if value in _TERMS else value
