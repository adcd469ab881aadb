"""Members, challenges and standings, by mail."""

import json
from datetime import timedelta
from email.message import EmailMessage

import pytest

from pbem.referee.club.record import Club
from pbem.referee.club.standings import standings
from tests.mail.support import block, prose, reply
from tests.support import run

CHALLENGE = "challenge bob sixth-fleet/3 as us"


def stranger(name, text):
    message = EmailMessage()
    message["From"], message["Subject"] = f"{name}@example.org", "Hello"
    message.set_content(text)
    return message


def begun(club, line=CHALLENGE, by="ann", taker="bob"):
    club.say(by, line)
    club.say(taker, "accept")
    return club.host.open(Club(club.host).member(by).running[-1])


@pytest.mark.parametrize("typed", ["accept", "Accept!\n\nSent from my iPhone", "accept\n-- \nBob"])
def test_a_reply_of_one_line_needs_no_block(club, typed):
    club.post(reply(club.latest["ann"], "Challenge Bob to 6th Fleet scenario 3 as the US."))
    assert "ann challenges you to sixth-fleet/3, with ann as us" in prose(club.latest["bob"])
    club.post(reply(club.latest["bob"], typed))
    assert Club(club.host).member("bob").running
    club.post(reply(club.latest["bob"], "games"))
    assert "YOUR ORDERS are due" in prose(club.latest["bob"])


@pytest.mark.parametrize("typed", ["accept\nbut not before May", "Accept my apologies", "away 9d"])
def test_prose_with_no_block_is_not_carried_out(club, typed):
    club.say("ann", CHALLENGE)
    club.post(reply(club.latest["bob"], typed))
    assert not Club(club.host).member("bob").running
    assert "refused" in prose(club.latest["bob"]) or club.outcome.startswith("refused")


def test_a_host_with_no_members_sees_no_club(office):
    office.start()
    office.post(stranger("dee", "join dee"))
    assert office.outcome == "ignored"
    office.say("us", "games")
    assert office.outcome == "refused: faulty orders" and office.host.store.streams() == ["med"]


def test_a_stranger_joins_through_the_digest_and_gets_one_mail_until_they_answer(club):
    for _ in range(2):
        assert club.post(stranger("d.e", "May I play?\njoin Dee")) == []
    assert club.outcome == "ignored"
    club.run()
    assert prose(club.latest["host"]).count("approve d.e@example.org dee") == 1
    club.say("host", "approve d.e@example.org dee", "approve nobody@example.org")
    assert "has not asked to join" in prose(club.latest["host"])
    welcome = club.latest["d.e"]
    club.say("ann", "challenge dee sixth-fleet/3 as us")
    assert "not yet answered" in prose(club.latest["ann"]) and club.latest["d.e"] is welcome
    club.post(reply(welcome, "Thanks!"))
    club.say("ann", "challenge dee sixth-fleet/3 as us")
    assert "ann challenges you" in club.latest["d.e"]["Subject"]


def test_a_challenge_states_its_terms_and_begins_a_game_on_them(club):
    club.say("bob", "my timezone Paris", "my paper letter")
    club.say("ann", "Challenge Bob sixth-fleet/3 with logistics, as Soviet, deadline 3 days")
    said = prose(club.latest["bob"])
    assert "ann as soviet. The options are logistics. Each answer has 3 days, and 2 days" in said
    assert "then the game pauses. Pauses and vacation have no limit." in said
    assert "lapses on 2027-04-03" in said and "ann@" not in said
    acceptance = reply(club.latest["bob"], block("accept"))
    club.post(acceptance)
    club.post(acceptance)
    (game,) = club.host.games()
    session = club.game(game.game)
    assert session.keys.seats["us"].address == "bob@example.org"
    assert (session.timetable().pace, session.timetable().zones) == (72, {"us": "Europe/Paris"})
    club.say("bob", "games")
    assert "ann-bob-1: sixth-fleet/3 as us, turn 1. YOUR ORDERS" in prose(club.latest["bob"])
    assert session.verify().ok


def test_a_challenge_is_declined_or_lapses(club):
    club.say("ann", CHALLENGE)
    club.say("cy", "accept 1")
    assert "not for you" in prose(club.latest["cy"])
    club.say("bob", "decline")
    assert "bob has declined" in prose(club.latest["ann"])
    club.say("ann", CHALLENGE)
    club.now += timedelta(days=15)
    club.say("bob", "accept")
    assert "has lapsed" in club.latest["ann"]["Subject"] and not club.host.games()


def test_open_games_rematches_and_the_built_in_player(club):
    club.say("ann", "challenge anyone third-fleet/1 as allied")
    club.say("cy", "games")
    assert "Challenge 1, to anyone" in prose(club.latest["cy"])
    club.say("cy", "accept 1")
    club.say("bob", "watch ann-cy-1")
    assert club.game("ann-cy-1").keys.observers
    club.say("cy", "resign")
    club.say("cy", "rematch")
    club.say("ann", "accept")
    assert club.game("cy-ann-1").keys.seats["allied"].address == "cy@example.org"
    club.say("bob", "challenge built-in spruance-leader/north-atlantic-short")
    assert club.game("bob-solo-1").match.ledger.waiting
    club.say("bob", "challenge built-in-easy sixth-fleet/3 as us")
    assert club.game("bob-solo-2").keys.seats["soviet"].player == "built-in-easy"


def test_forged_or_stale_mail_starts_nothing(club):
    line = block("challenge built-in sixth-fleet/3 as us")
    welcome = club.latest["ann"]
    club.post(reply(welcome, line, From="mallory@example.org"))
    forged = reply(welcome, line, From="bob@example.org").as_bytes()
    club.post(forged.replace(b"m0-ann", b"m0-bob"))
    club.now += timedelta(days=31)
    club.post(reply(welcome, line))
    assert "too old" in prose(club.latest["ann"]) and not club.host.games()
    begun(club)
    old = club.latest["ann"]
    club.now += timedelta(days=31)
    club.post(reply(old, line))
    assert "too old" in prose(club.latest["ann"]) and len(club.host.games()) == 1


@pytest.mark.parametrize(
    "line",
    [
        "challenge x@example.net sixth-fleet/3 as us",
        "challenge bob /etc/hostname as us",
        "challenge bob sixth-fleet/3 as us pack /tmp",
        "challenge bob sixth-fleet/3 as us with teleport",
        "challenge bob sixth-fleet/3",
        "challenge ann sixth-fleet/3 as us",
    ],
)
def test_a_faulty_challenge_goes_to_nobody(club, line):
    (answer,) = club.say("ann", line)
    assert "refused" in prose(answer)


def test_a_member_cannot_have_a_stranger_mailed_or_flood_another(club):
    begun(club)
    for word in ("address", "replace"):
        (refusal,) = club.say("ann", f"{word} x@example.net")
        assert "only the host can move" in prose(refusal)
    assert len(club.say("cy", *[CHALLENGE] * 6)) == 5 + 1
    club.say("cy", *(f"decline {n}" for n in range(2, 7)), *[CHALLENGE] * 5)
    club.say("cy", "decline 7", CHALLENGE)
    assert "10 challenges in a day" in prose(club.latest["cy"])


def test_one_vacation_covers_every_game_within_its_allowance(club):
    free = begun(club)
    tight = begun(club, "challenge cy sixth-fleet/3 as us allowance 2 days", taker="cy")
    due = [club.game(game.name).timetable().times("us").late for game in (free, tight)]
    club.say("ann", "away 10 days")
    now = [club.game(game.name).timetable().times("us").late for game in (free, tight)]
    assert now == [due[0] + timedelta(days=10), due[1]]
    assert "allowance left" in prose(club.latest["ann"])


def test_a_member_can_write_from_a_further_address(club):
    run(club.home, "club", "add", "ann", "work@example.org")
    assert "already ann's" in run(club.home, "club", "add", "bob", "work@example.org").stderr
    begun(club)
    club.post(reply(club.latest["ann"], block("press From work"), From="work@example.org"))
    assert club.outcome == "accepted"


def test_standings_and_the_ladder_follow_the_games(club):
    run(club.home, "club", "tournament", "cup", "sixth-fleet", "table", "between", "ann", "cy")
    club.game("cup-1").submit("us", "resign")
    club.game("cup-2").arrange(["forfeit soviet"])
    club.deliver()
    drawn = begun(club)
    for side in ("us", "soviet"):
        drawn.submit(side, "draw")
    begun(club).arrange(["end"])
    club.deliver()
    rows = json.loads(run(club.home, "club", "standings", "--json").stdout)
    table = [[row[key] for key in ("name", "won", "drawn", "lost", "rung")] for row in rows]
    assert table == [["cy", 2, 0, 0, 1], ["bob", 0, 1, 0, 3], ["ann", 0, 1, 2, 2]]
    assert rows[0]["rests_on"] == {"cup-2": ["a forfeit"]}
    assert [row.name for row in standings(club.host, "cup")] == ["cy", "ann"]
    assert not standings(club.host, "third-fleet")
    before = Club(club.host).member("ann")
    club.host.store.database.write([("DELETE FROM vault WHERE name LIKE ?", ["club/member/%"])])
    assert run(club.home, "reindex").exit_code == 0
    assert Club(club.host).member("ann") == before
    assert json.loads(run(club.home, "club", "standings", "--json").stdout) == rows


def test_the_key_of_a_shared_seat_changes_nothing_in_the_club(club):
    """Either partner could write in the other's name."""
    players = {"us": "ann@example.org, bob@example.org", "soviet": "dee@example.org"}
    club.start(players=players, table=True)
    line = block("challenge built-in sixth-fleet/3 as us")
    (answer,) = club.post(reply(club.latest["ann"], line, From="bob@example.org"))
    assert answer["To"] == "bob@example.org" and "reply to this one" in prose(answer)
    assert not Club(club.host).board.last_challenge


@pytest.mark.parametrize(
    ("count", "answer"), [(10, "Line 11: ann, bob"), (11, "can have 10 lines")]
)
def test_one_message_has_ten_lines_for_the_club(club, count, answer):
    club.say("ann", "", *["members"] * count)
    assert answer in prose(club.latest["ann"])


def test_a_key_changes_the_club_for_30_days_and_answers_questions_for_ever(club):
    welcome = club.latest["ann"]
    for days, outcome in [
        (30, "Your paper is a4"),
        (1, "refused: the mail that you answer is too"),
    ]:
        club.now += timedelta(days=days)
        club.post(reply(welcome, block("my paper a4", "members", "# a remark", "help")))
        said = prose(club.latest["ann"])
        assert f"Line 1: {outcome}" in said and "Line 2: ann, bob, cy Line 4: The club's" in said


def test_a_reply_to_a_report_is_the_club_s_only_if_every_line_is(club):
    players = {"us": "ann@example.org", "soviet": "bob@example.org"}
    club.start(scenario="sixth-fleet", players=players, table=True)
    report = club.latest["ann"]
    for typed, ours in [
        (block("accept 1", "my paper a4 # please"), True),
        (block("accept"), False),
        (block("accept ruling"), False),
        (block("my ships stay"), False),
        (block("members", "note too"), False),
        (block("# nothing"), False),
        ("Thanks", False),
    ]:
        news = club.post(reply(report, typed))
        assert any("the club's answer" in each["Subject"] for each in news) == ours, typed


@pytest.mark.parametrize(
    ("text", "names"), [("Cheap socks", []), ("May I play?", ["dee"]), ("Join as Di!", ["di"])]
)
def test_only_a_stranger_who_speaks_of_playing_asks_to_join(club, text, names):
    club.post(stranger("dee", text))
    assert [each.name for each in Club(club.host).board.requests.values()] == names


@pytest.mark.parametrize(
    "sign", [("Precedence", "bulk"), ("Auto-Submitted", "auto"), ("X-Failed-Recipients", "x")]
)
def test_a_machine_does_not_ask_to_join(club, sign):
    message = stranger("dee", "Join our club")
    message.add_header(*sign)
    club.post(message)
    assert club.outcome == "ignored" and not Club(club.host).board.requests


def test_the_host_s_lines_for_the_club_stand_or_fall_alone(club):
    club.start(scenario="sixth-fleet", table=True)
    club.run()
    answers = {
        "enrol dee": "refused: cannot read that",
        "enrol dee dee@example.org": "dee is enrolled",
        "new a sixth-fleet table us=ann US=cy soviet=bob": "refused: a side is given twice",
        "new b sixth-fleet table US=ann soviet=dee": "b has begun",
        "standings": "Member Won",
        "help": "the controls are listed below",
    }
    club.say("host", *answers)
    for number, answer in enumerate(answers.values(), 1):
        assert f"Line {number}: {answer}" in prose(club.latest["host"])
    assert club.game("b").keys.seats["us"].address == "ann@example.org"
    assert not club.host.store.summary("a")
