"""One game of each title, by MIME mail. The attacks are the rulebooks' own examples."""

import pypdfium2
import pytest

from tests.mail.support import Office, files, html, prose
from tests.support import run
from tests.table.support import crossed, rolls, rows, saw, seats


@pytest.fixture
def office(tmp_path):
    office = Office(tmp_path / "home")
    with office.host:
        yield office


def begin(office, title, dice):
    office.host.new("med", title, seats(title), table=True, dice=dice)
    return office.deliver()


def play(office, who, *lines):
    news = office.say(who, *lines)
    assert office.outcome == "accepted", prose(news[0])
    return news


def finish(office, side, *printed):
    """It verifies here and from a player's copy, and the last roster mailed is the present one."""
    game, copy = office.game(), office.home / "copy.jsonl"
    copy.write_bytes(game.export(side))
    assert run(office.home, "verify", copy, "--seal", game.seal()).exit_code == 0
    assert saw(game, "Rolled")[0].purpose in run(office.home, "roll", copy, 1).output
    pdfs = [data for name, data in files(office.latest[side]).items() if name.endswith(".pdf")]
    page = pypdfium2.PdfDocument(pdfs[0])[0].get_textpage().get_text_range()
    assert [word for word in printed if word not in page] == []
    assert "map.png" not in files(office.latest[side])
    assert "cid:" not in html(office.latest[side])
    play(office, side, "resign")
    assert office.game().verify().ok  # now with every secret order opened


def test_a_sixth_fleet_table_game_is_recorded_by_mail(office):
    begin(office, "sixth-fleet", [3, 4, 2, 6, 1, 4, 3, 5])
    play(
        office,
        "us",
        "add Merrl",
        "add Cushg",
        "add Kidd",
        "add Nimtz",
        "add Voge",
        "add Deyo",
        "secret P3 Recon to zone #4",
        "roll 2d6+1 for initiative",
    )
    assert (saw(office.game(), "Rolled"), office.owing()) == ([], "soviet")
    assert "A roll is waiting for you" in prose(office.latest["soviet"])
    assert "Recon" not in office.latest["soviet"].as_string()

    play(office, "soviet", "add Kirov", "add Skory", "add Sumy", "secret T16 to the AEGEAN")
    assert "Total for initiative: 3 + 4 +1 = 8" in prose(office.latest["us"])
    assert "US secret: P3 Recon to zone #4" in prose(office.latest["soviet"])
    assert "Soviet secret: T16 to the AEGEAN" in prose(office.latest["us"])

    play(
        office,
        "us",
        "note Merrl, Cushg and Kidd move to 1524",
        "ssm Kirov 21, Skory 3 with Merrl Cushg Kidd range 2",
    )
    play(office, "soviet", "torpedo Voge 1, Nimtz 21 with Sumy stack Deyo")
    assert rolls(office.game())[2:] == [
        *[(2, "Defense 15-20"), (1, "Attack 21-27"), (-4, "Attack 3-5")],  # 10.4
        *[(4, "Defense 15-20"), (-1, "Attack 1-2"), (1, "Attack 21-27")],  # 10.3
    ]
    play(office, "us", "spend Deyo 2 asw", "spend Nimtz ord 3", "undo", "damage Voge")
    play(office, "soviet", "next turn", "next turn", "sink Skory")
    assert "Fuel" not in crossed(office.game(), "us")["Deyo"]  # not until the Night turn ends
    play(office, "us", "next turn", "refill Kidd", "refill Deyo 1 asw")

    # 18.2: a box for each attack, and for each ship's Area AA. 18.5: no fuel for nuclear ships.
    assert crossed(office.game(), "us") == {
        "Merrl": {"SSM": 1, "Fuel": 1},
        "Cushg": {"SSM": 1, "Fuel": 1},
        "Deyo": {"ASW": 1, "Fuel": 1},
        "Voge": {"Fuel": 1, "damaged": True},
    }
    assert crossed(office.game(), "soviet") == {
        "Kirov": {"AAA": 1, "damaged": True},
        "Skory": {"AAA": 1, "sunk": True},
        "Sumy": {"TORP": 1},
    }
    finish(office, "us", "US Logistics Roster", "Turn 4, AM", "Merrl", "Nimtz")


def test_a_third_fleet_table_game_is_recorded_by_mail(office):
    begin(office, "third-fleet", [0, 4, 0, 4, 1, 0, 9])
    play(office, "soviet", "add Zimin", "add Tmshk", "add Gremy", "secret Tu-16D: zone B")
    play(
        office,
        "allied",
        *(f"add {name}" for name in ("Gwash", "Cnole", "Ptsrn", "Tdale", "Grove", "Curts")),
        "add JP Kongo DDG defense 5 ssm 8 ssm-range 2 boxes ssm 2 fuel 4",
        "secret P-3: zone A",
        "roll d0-9 -1 for weather",
    )
    play(office, "soviet", "torpedo Cnole 3, Gwash 19 with Zimin stack Ptsrn detected")
    play(
        office,
        "allied",
        "note The frigates close to two hexes",
        "ssm Gremy with Tdale Grove Curts range 2 stack Tmshk Gremy tg",
    )
    assert rolls(office.game()) == [
        (-1, ""),
        *[(2, "Defense 14-18"), (-4, "Attack 3-3"), (1, "Attack 19-24")],  # 10.3
        *[(1, ""), (0, "Defense 14-18"), (5, "Attack 19-24")],  # 10.4
    ]
    play(office, "allied", "spend Kongo 2 ssm", "sink Ptsrn", "undo", "damage Cnole")
    play(office, "soviet", "next turn", "next turn", "refill Zimin", "sink Tmshk")
    play(office, "allied", "next turn except Cnole Ptsrn", "refill Curts fuel")

    assert crossed(office.game(), "allied") == {
        "Cnole": {"damaged": True},
        "Tdale": {"SSM": 1, "Fuel": 1},
        "Grove": {"SSM": 1, "Fuel": 1},
        "Curts": {"SSM": 1},
        "Kongo": {"SSM": 2, "Fuel": 1, "out of ammo": True},
    }
    assert crossed(office.game(), "soviet") == {
        "Tmshk": {"AAA": 1, "sunk": True},
        "Gremy": {"AAA": 1, "sunk": True},
    }
    finish(office, "allied", "Allied Logistics Roster", "Kongo", "Gwash")


def test_a_spruance_leader_table_game_is_recorded_by_mail(office):
    begin(office, "spruance-leader", [7, 1, 3, 6, 8])
    play(
        office,
        "us",
        "so +80 for the campaign",
        "add Leyte Gulf",
        "add Spruance",
        "add Scott",
        "add Kinsley",
        "add Skids on Spruance",
        "add ship Hewitt green okay 3 shaken 6 hull 2 xp 2",
        "so -62 for ships",
        "refill Spruance 4 Harpoon 2 Mk-46",
        "refill Scott ASROC 3",
        "secret I will not rest this mission",
        "roll d10+2 for Enemy Activity",
    )
    assert "[7] +2" in prose(office.latest["us"])  # alone, nothing waits
    play(
        office,
        "us",
        "note Severomorsk is in C4",
        "attack Severomorsk with Spruance 2 Harpoon range 4 level 1",
        "next turn",
        "attack K-387 with Scott 2 ASROC range 2 level 2",
    )
    assert [total for total, _ in rolls(office.game())] == [9, 2, 5, 8, 11]  # section 6
    assert [(e.target, e.destroyed) for e in saw(office.game(), "Struck")] == [
        ("Severomorsk", False),
        ("K-387", True),
    ]
    play(
        office,
        "us",
        "stress Scott +2 for a torpedo",
        "damage Scott",
        "spend Spruance Mk-46",
        "stress Kinsley +9",
        "undo",
        "stress Hewitt +4",
        "xp Hewitt +3",
        "promote Hewitt",
        "sink Skids",
    )
    assert crossed(office.game(), "us") == {
        "Spruance": {"RGM-84": 2, "Mk-46": 1},
        "Scott": {"Stress": 2, "XP": 1, "Hull": 1, "ASROC": 2},  # 6.3.5.2: a critical enemy sunk
        "Hewitt": {"Stress": 4, "XP": 1, "Shaken": True},
        "Skids": {"lost": True},
    }
    assert (rows(office.game(), "us")["Hewitt"].type, office.game().match.state.so) == (
        "Average",
        18,
    )
    finish(office, "us", "Player Log", "Hewitt", "Kinsley", "18")


def test_mail_may_cross_but_not_pass_two_turns(office):
    begin(office, "sixth-fleet/3", [])
    old = office.latest["soviet"]
    play(office, "us", "next turn")
    office.latest["soviet"] = old
    office.say("soviet", "next turn")
    assert (office.outcome, office.game().match.turn) == ("refused: out of date", 2)
    office.latest["soviet"] = old
    play(office, "soviet", "spend Kirov ssm")


def test_a_playing_host_never_rolls_on_a_word_that_it_has_seen(office):
    players = seats("sixth-fleet")
    office.host.new("med", "sixth-fleet", players, table=True, host_plays="us")
    office.deliver()
    for count in range(3):
        play(office, "us", "roll d6 for luck")
        assert (len(rolls(office.game())), office.owing()) == (count, "soviet")
        office.say("us", "note just in time")
        assert office.outcome == "refused: faulty orders"
        play(office, "soviet", "pass")
        assert len(rolls(office.game())) == count + 1
    play(office, "us", "note free again")
    play(office, "us", "resign")
    assert office.game().verify().ok
