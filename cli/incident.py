"""geocordon incident: the commands that draft, read and issue are each in a module of their own."""

import click

from geocordon.cli import incident_drafts as drafts
from geocordon.cli import incident_issues as issues
from geocordon.cli import incident_notices as notices
from geocordon.cli import incident_views as views
from geocordon.cli.incident_sites import rule, same_site


class InOrder(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)


incident = InOrder(
    "incident",
    help="Draft, approve, issue, amend and lift measures, and export their lists.",
    commands=[
        drafts.create,
        drafts.amend,
        drafts.add_measure,
        notices.outbreaks,
        notices.withdraw,
        notices.bands,
        drafts.exempt,
        drafts.revoke,
        drafts.map_,
        rule,
        drafts.discard,
        issues.approve,
        issues.issue,
        issues.lift,
        issues.export,
        views.list_,
        views.show,
        views.diff,
        views.products,
        same_site,
        views.log,
    ],
)
