"""Other processes, which have seen no game, without the cost of importing pbem for each."""

import multiprocessing
from concurrent.futures import ProcessPoolExecutor

_FORKING = "forkserver" in multiprocessing.get_all_start_methods()
FRESH = multiprocessing.get_context("forkserver" if _FORKING else "spawn")
if _FORKING:
    games = ("sixth_fleet", "third_fleet", "spruance_leader")
    FRESH.set_forkserver_preload(
        ["tests.fuzz.limits", "tests.soak.states", *(f"pbem.rules.{name}.game" for name in games)]
    )


def in_a_fresh_process(function, *arguments):
    with ProcessPoolExecutor(1, FRESH) as pool:
        return pool.submit(function, *arguments).result()
