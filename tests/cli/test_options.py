"""What holds for the options of every command."""

import click
import pytest

from geocordon.cli.main import COMMANDS, geocordon


def single_options(command, words):
    if isinstance(command, click.Group):
        for name, each in command.commands.items():
            yield from single_options(each, [*words, name])
    for option in command.params:
        if isinstance(option, click.Option) and not (option.multiple or option.is_flag):
            yield words, option


@pytest.mark.parametrize("name", COMMANDS)
def test_a_repeated_option_is_never_overwritten(run_command, name):
    for words, option in single_options(geocordon.get_command(None, name), [name]):
        first, second = ([option.opts[0], *[value] * option.nargs] for value in "12")
        outcome = run_command(*words, *first, *second)
        assert outcome.exit_code == 2
        assert f"{option.opts[0]} is given more than once" in outcome.stderr
