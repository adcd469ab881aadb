"""What pbem chooses for a player, and what it tells him, where the rules leave it open."""

from tests.support import start


def test_an_attack_stands_though_the_enemys_default_cap_would_destroy_the_flight(host):
    game = start(host, "third-fleet/2")
    game.submit("soviet", "mission none\ncap MiG-21", mail=False)
    game.submit("allied", "mission P-3-2 recon AN\ndetect Sucre", mail=False)
    reading = str(game.check("allied", "segment air\nactivate P-3-1\nssm Sucre"))
    assert "P-3-1 is destroyed: caught by CAP" in reading
