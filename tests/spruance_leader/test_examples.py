"""The three long examples of section 6. Where the book's sum leaves out a modifier, ours has it."""

from tests.spruance_leader.support import LEYTE, RODGERS, SCOTT, at_sea, fight


def test_example_1_the_target_encounter():
    t = at_sea(14)
    t.run("area", "=Udaloy", "=Severomorsk", 4, 7, 7, 5, 1, 5, 3, 5, "=Fighter Cover")
    assert [t.state.range(enemy) for enemy in t.state.enemies.values()] == [5, 6, 4, 4]
    assert (t.state.fight.cc, t.state.fight.counter) == (8, 5)

    t.run(
        "fast",
        *("search 2 RGM-109 C D with Leyte Gulf", 3, 7, 10, 2, 4),
        *("detect Severomorsk with Spruance", 5),
        *("fire 2 Harpoons at ship 3 with Spruance extra", 1, 3),
    )
    assert (t["ship 1"].gone, t["ship 3"].level, t["ship 3"].hits) == ("sunk", 1, 0)
    assert t.totals("Spruance") == [7, 2, 5]  # the book's 6 omits the Screening bonus

    t.run(
        "enemy",
        *(10, 10, 1),  # the Victor closes 2 and pings, Udaloy closes to 4, Severomorsk patrols
        *("=Spruance", "=Scott", 3, 8, 5, "=2 stress, 1 hull"),
        *("=John Rodgers", 6),
        *(1, "=Leyte Gulf", "=John Rodgers", 3, 4),  # at range 4 it owes a CC roll first
    )
    assert t.totals("sub 1 (K-387) looks") == [3, 9]  # with +1 for range 2
    assert (t.totals("torpedo at"), t[SCOTT].stress, t[SCOTT].hull) == ([8], 2, 1)
    assert t.totals("ship 3 (Severomorsk) looks") == [2, 3]
    assert t.state.contacts == {("sub 1", SCOTT): 2, ("ship 2", RODGERS): 1}

    t.run(
        "slow",
        *("detect sub 1 with John Rodgers active", 6),
        *("fire 2 ASROC at sub 1 with Scott", 6, 8),
        *("detect ship 3 with Leyte Gulf extra", 5),
    )
    assert t.totals() == [8, 8, 11, 8]
    assert [(e.name, e.level) for e in t.saw("Detected")] == [("sub 1", 2), ("ship 3", 2)]
    assert (t["sub 1"].gone, t["ship 3"].level, t.state.fight.counter) == ("sunk", 1, 4)
    assert t.xp(LEYTE, SCOTT, "Kinsley") == [1, 1, 1]


def test_example_2_a_helicopter_hunts_submarines():
    t = fight("Unknown C C5", "Unknown D D4", encounter=3, step="fast")
    t.run("fast", "launch Skids extra", "fly Skids to C3")
    t.run("enemy", 5, 2).run("slow").run("fast").run("enemy", 2, 2)
    t.run(
        "slow",
        *("fly Skids to sub 1", 9, 5, "=B-401"),
        *("fire 1 Mk 46 with Skids", 7),
        *("fly Skids to sub 2", 2),
    )
    assert t.totals("MAD") == [9, 2]
    assert (t["sub 1"].card, t["sub 1"].gone, t[SCOTT].xp) == ("B-401", "sunk", 0)
    assert (t["Skids"].cell, t["sub 2"].level) == ("D4", None)


def test_example_3_a_helicopter_attacks_a_ship():
    t = fight("Retiwy C5 1", "Udaloy A6", step="fast")
    del t.state.helicopters["Skids"]
    t.embark("Sprayer", SCOTT)
    t.run(
        "fast",
        "launch Sprayer extra",
        "fly Sprayer to C2",
        "fire 2 AGM-65 at Retiwy with Sprayer",
        5,
        8,
    )
    assert (t.totals(), t["ship 1"].hits, t["ship 1"].gone) == ([6, 10], 3, "sunk")
    assert t["Sprayer"].in_cup
