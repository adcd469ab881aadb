from unittest.mock import patch

import pytest

from pbem import Host
from pbem.core.events import OrdersSealed
from pbem.referee.autoplay import autoplay
from pbem.store import copying
from pbem.store.sqlite import SQLite
from pbem.store.store import Unavailable
from tests.mail.kills import story
from tests.mail.support import Office, block, reply
from tests.store.kills import SCENARIO
from tests.support import run, start


@pytest.fixture
def home(tmp_path):
    return tmp_path / "home"


def test_a_moved_host_plays_on_with_the_same_keys_and_results(home, postgres, tmp_path):
    office, url = Office(home), postgres.database()
    with office.host:
        office.start(scenario=SCENARIO)
        side = office.owing()
        message = reply(office.latest[side], block(office.game().suggest(side)))
        office.post(message)
        export = office.game().export()
        assert run(home, "migrate", url).exit_code == 0
        with pytest.raises(Unavailable, match="pbem migrate"):  # a worker that was left running
            office.game().submit("us", "press too late")
    with Host(home) as office.host:
        assert not isinstance(office.host.store.database, SQLite)
        assert office.game().export() == export
        assert (office.post(message), office.outcome) == ([], "repeated")
        assert office.move()  # new files: no letter's number is given twice
    assert run(tmp_path / "worker", "migrate", url).exit_code == 0
    with Host(tmp_path / "worker") as worker, Host(tmp_path / "calm", create=True) as calm:
        game, twin = worker.open("med"), start(calm, SCENARIO, "med")
        autoplay(game)
        for sealed in (e for e in game.match.events if isinstance(e, OrdersSealed)):
            twin.submit(sealed.side, sealed.text, message_id=sealed.message_id)
        assert game.match.over and game.verify().ok
        assert story(game) == story(twin)


def test_a_database_with_other_games_is_refused_and_the_host_goes_on(host, postgres, tmp_path):
    game, url = start(host), postgres.database()
    copying.migrate(tmp_path / "other", url)
    with Host(tmp_path / "other") as other:
        start(other, name="theirs")
        assert "holds other data" in run(host.home, "migrate", url).stderr
        assert [each.game for each in other.games()] == ["theirs"]
    assert game.submit("us", "pass").report


@pytest.mark.parametrize("step", ["copy", "_choose"])
def test_a_move_that_was_killed_is_finished_by_running_it_again(host, postgres, step):
    export, url = start(host, name="med").export(), postgres.database()
    host.store.database.freeze(True)  # as a kill leaves it
    with patch.object(copying, step, side_effect=KeyboardInterrupt):
        assert run(host.home, "migrate", url).exit_code == 1
    assert "pbem migrate" in run(host.home, "doctor").stdout
    assert run(host.home, "migrate", url).exit_code == 0
    with Host(host.home) as moved:
        assert moved.open("med").export() == export


def test_a_bad_address_is_explained_without_its_password(home, postgres):
    for url, cause in {
        "mysql://pbem:hunter2@/x": "must begin with postgresql://",
        postgres.url("x").replace("pbem@", "pbem:hunter2%zz@"): "cannot read",
        postgres.url("absent").replace("pbem@", "pbem:hunter2@"): '"absent" does not exist',
        postgres.database("ENCODING LATIN1 TEMPLATE template0"): "UTF8",
    }.items():
        result = run(home, "migrate", url)
        assert (result.exit_code, cause in result.stderr) == (1, True), result.stderr
        assert "hunter2" not in result.stderr
        assert not home.exists()
