"""What goes with a reply, and what a first report declares."""

import pytest
from msgspec.structs import replace

from pbem.referee import answers, declared, library
from pbem.referee.schedule.observers import bulletins
from tests.audit.conftest import DUEL
from tests.support import start


def test_a_reply_has_ten_files_at_most_and_a_look_up_that_fails_stops_nothing(host):
    game = start(host, DUEL)
    reply = game.submit("us", "export\n" * 9 + "show roster\n" * 2 + "show Atlantis")
    assert len(reply.files) == 10 and "can ask for" not in reply.text
    assert "`show Atlantis`" in reply.text and not reply.report
    reply = game.submit("us", "export\n" * 10 + "show roster")
    assert len(reply.files) == 10 and "can ask for 10 files" in reply.text


def test_a_page_goes_unasked_only_with_the_latest_report(host):
    game = start(host, DUEL)
    game.submit("us", "board always")
    found = [answers.pages(game, *report) for report in [("us", 1), ("us", 2), ("soviet", 2)]]
    assert found == [[], [answers.BOARD], []]
    game.submit("us", "resign")
    assert answers.pages(game, "soviet", 3) == [answers.REPLAY]


def test_observers_hear_of_the_start_and_the_end_but_not_of_talk(host):
    game = start(host, DUEL)
    start_of_play = len(game.match.events)
    for text in ("press Hello", "resign"):
        game.submit("us", text)
    end_of_play = len(game.match.events)
    game.submit("us", "press Well played")
    assert bulletins(game) == [start_of_play, end_of_play]


@pytest.mark.parametrize(("more", "id"), [("# a comment\n", "3"), ("night = true\n", "3-edited")])
def test_a_comment_does_not_make_a_scenario_an_edited_one(more, id):
    shipped = library.scenario("sixth-fleet/3")
    assert declared.id_of(shipped._replace(text=more + shipped.text)) == f"sixth-fleet/{id}"


def test_a_scenario_is_compared_with_the_one_whose_title_it_bears(host):
    created = start(host, DUEL).match.created
    assert declared.declared(created) == ["the scenario is the host's own"]
    text = "night = true\n" + library.scenario("sixth-fleet/3").text
    changes = declared.declared(replace(created, scenario_text=text))
    assert changes == ["scenario night: absent becomes true"]
