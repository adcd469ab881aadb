"""What a table game asks of the components: no map, and counters that may be another title's."""

from msgspec.structs import replace

from pbem.referee.components.schema import Column, Table

USED = ("combat", "units", "rosters", "ships", "ship_levels", "enemies", "ordnance", "ranges")

# Values on a Fleet counter that matter only on the map.
_UNUSED = ("move", "damaged_move", "ssm_range", "special_range", "marines", "capacity")
_ANY_WORD = Column(pattern="[a-z0-9-]{1,12}", example="JP or SSN, in one word", case="upper")


def relaxed(counters: Table) -> Table:
    """A new row needs no more than a typed `add` does: two steps, alike unless it says so."""
    columns = dict(counters.columns)
    for name, column in counters.columns.items():
        if name in ("nation", "type"):
            columns[name] = _ANY_WORD
        elif name in _UNUSED:
            columns[name] = replace(column, blank=True, importance=0)
        elif name == "steps":
            columns[name] = replace(column, default="2")
        elif name.startswith("damaged_"):
            columns[name] = replace(column, like=name.removeprefix("damaged_"))
    needs = tuple(need for need in counters.needs if not set(need.then) <= set(_UNUSED))
    return replace(counters, columns=columns, needs=needs)
