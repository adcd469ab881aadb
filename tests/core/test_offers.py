"""Every offer's text is accepted, in positions that random play reaches in all three games."""

from random import Random

import pytest

from pbem import OrdersRefused
from pbem.core.offers import flattened
from pbem.core.play.choices import choices
from tests.support import start

SCENARIOS = ("sixth-fleet/3", "third-fleet/1", "spruance-leader/north-atlantic-short")


def send_offers(game, messages, most, rng):
    """Check up to `most` offers of each kind at each message. Gives the number checked."""
    sent = 0
    for _ in range(messages):
        if game.match.over:
            break
        side = rng.choice(sorted(game.match.ledger.waiting))
        found = choices(game.match, side, odds=False)
        assert side not in game.match.questions or (found[0].now and found[0].offers)
        by_kind = {}
        for choice in found:
            for text, offer in flattened(choice.offers):
                by_kind.setdefault((choice.kind, offer.kind), []).append(text)
        for texts in by_kind.values():
            for text in rng.sample(texts, min(most, len(texts))):
                game.check(side, text)
                sent += 1
        game.submit(side, game.suggest(side, "random", strict=True), strict=True, mail=False)
    return sent


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_every_offer_is_accepted(host, scenario):
    assert send_offers(start(host, scenario, name="offers"), 12, 2, Random(1)) >= 12


def test_the_choices_go_on_from_the_lines_given(host):
    match = start(host).match
    before = choices(match, "us", depth=0)
    assert [choice.now for choice in before] == [True] + [False] * (len(before) - 1)
    assert before[-1].kind == "segment"
    after = choices(match, "us", "mission none\nsegment surface\nactivate Deyo", depth=0)
    assert [choice.kind for choice in after][-3:] == ["act", "activate", "segment"]
    with pytest.raises(OrdersRefused, match="Kirov is a Soviet unit"):
        choices(match, "us", "activate Kirov")


def test_the_other_sides_sealed_orders_change_no_offer(host):
    game = start(host)
    before = choices(game.match, "us", moves=False)
    game.submit("soviet", "mission T16 recon EM\nactivate Kirov\nmove to 0435", mail=False)
    assert choices(game.match, "us", moves=False) == before


def test_no_choices_follow_a_line_that_reads_well_but_breaks_a_rule(host):
    with pytest.raises(OrdersRefused, match="Deyo"):
        choices(start(host).match, "us", "mission Deyo recon CM")
