"""Help, completion and progress bars."""

import os
import re
import shlex
import subprocess
import sys

import click
import pytest
from click.testing import CliRunner

from pbem.cli import main
from tests.support import ROOT, run, start


def commands(command=main, path=()):
    yield path
    if isinstance(command, click.Group):
        for name in command.list_commands(None):
            yield from commands(command.get_command(None, name), (*path, name))


def parse(command, words):
    """Raises for an unknown command or option, and for a required one that is missing."""
    ctx = click.Context(command, **command.context_settings)
    values, rest, _ = command.make_parser(ctx).parse_args([*words])
    if isinstance(command, click.Group):
        return parse(command.get_command(ctx, rest[0]), rest[1:])
    assert not rest
    for param in () if "--help" in words else command.params:
        assert not param.required or isinstance(values.get(param.name), str | list | tuple), param
    return None


@pytest.mark.parametrize("path", [*commands()], ids=" ".join)
def test_every_command_shows_examples_that_parse(tmp_path, path):
    text = run(tmp_path, *path, "--help").stdout.replace("\\\n", "")
    examples = re.findall(r"(?m)^  pbem (.*?)(?: >.*|(?<=\.\.\.)  .*)?$", text)
    assert any(" ".join(path) in example for example in examples)
    for example in examples:
        parse(main, shlex.split(example))


@pytest.mark.parametrize("group", [(), ("mail",)])
def test_the_list_of_commands_cuts_no_sentence_short(tmp_path, group):
    assert "..." not in run(tmp_path, *group, "--help").stdout.partition("Commands:")[2]


def offered(home, line):
    words = f"pbem --home {shlex.quote(str(home))} {line}"
    place = len(shlex.split(words)) - (not line.endswith(" "))
    env = {"_PBEM_COMPLETE": "bash_complete", "COMP_WORDS": words, "COMP_CWORD": str(place)}
    result = CliRunner().invoke(main, env=env, prog_name="pbem", catch_exceptions=False)
    return [line.removeprefix("plain,") for line in result.stdout.split()]


def test_tab_completes_games_sides_and_scenarios(host):
    for name in ("med", "malta", "other"):
        start(host, name=name)
    for line, words in {
        "reind": ["reindex"],
        "status m": ["malta", "med"],
        "submit med --as ": ["us", "soviet"],
        "verify ot": ["other"],
        "verify ./x": ["file,./x"],
        "roll med 3 --as S": ["soviet"],
        "status nothing --as ": [],
        "blank-roster sixth-fleet/3 --as u": ["us"],
        "new x --scenario sixth-fleet/2": ["sixth-fleet/2"],
        "new x --scenario sixth-fleet/3 --option logi": ["logistics"],
        "components export th": ["third-fleet"],
    }.items():
        assert offered(host.home, line) == words, line


def test_completion_makes_no_home(tmp_path):
    assert offered(tmp_path / "none", "status ") == []
    assert not (tmp_path / "none").exists()
    assert "_PBEM_COMPLETE=zsh_complete" in run(tmp_path, "completion", "zsh").stdout


@pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")
def test_a_bar_shows_on_a_terminal_and_nowhere_else(host):
    start(host)
    script = "import pbem.cli.progress as p, pbem.cli as c; p.DELAY = 0; c.main()"
    command = [sys.executable, "-c", script, "--home", host.home, "reindex"]
    screen, terminal = os.openpty()
    try:
        shown = subprocess.run(command, cwd=ROOT, stdout=subprocess.PIPE, stderr=terminal)
        os.write(terminal, b".")  # so that the read cannot block
        assert re.search(rb"Indexing.*100%", os.read(screen, 4096))
    finally:
        os.close(screen)
        os.close(terminal)
    piped = subprocess.run(command, cwd=ROOT, capture_output=True)
    assert (piped.stdout, piped.stderr) == (shown.stdout, b"")
