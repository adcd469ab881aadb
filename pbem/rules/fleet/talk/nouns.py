"""What table talk calls units and seas, other than by the names in the game's tables."""

from pbem.rules.fleet.units import AIR, KINDS, SUBMARINE, SURFACE

# Words for a class of units: its kinds and, if it is narrower, its types.
CLASSES: dict[str, tuple[tuple[str, ...], str]] = {
    "unit everything everyone everybody": (KINDS, ""),
    "vessel contact": ((SURFACE, SUBMARINE), ""),
    "surface surf ship warship fleet": ((SURFACE,), ""),
    "submarine sub": ((SUBMARINE,), ""),
    "boat": ((SURFACE, SUBMARINE), "SN SS SB PC"),
    "nuclear_sub nuclear_submarine nuclear_boat nuke_boat nuke_sub ssn": ((SUBMARINE,), "SN"),
    "diesel": ((SUBMARINE,), "SS"),
    "air aircraft plane jet airplane aeroplane aviation air_force air_wing": ((AIR,), ""),
    "fighter interceptor int": ((AIR,), "INT"),
    "bomber atk bmb attack_aircraft strike_aircraft attack_plane strike_plane attack_jet": (
        (AIR,),
        "ATK BMB",
    ),
    "rcn recon_plane recon_aircraft patrol_plane patrol_aircraft maritime_patrol_aircraft": (
        (AIR,),
        "RCN",
    ),
    "jammer ew ew_plane ew_aircraft jamming_plane jamming_aircraft": ((AIR,), "EW"),
    "aew awacs radar_plane radar_aircraft": (
        (AIR,),
        "AEW",
    ),
    "carrier aircraft_carrier flattop cvn": ((SURFACE,), "CV"),
    "battleship": ((SURFACE,), "BB"),
    "cruiser battlecruiser cgn": ((SURFACE,), "CG CL"),
    "destroyer ddg": ((SURFACE,), "DD"),
    "frigate fregate ffg": ((SURFACE,), "FF"),
    "corvette": ((SURFACE,), "CO"),
    "missile_boat patrol_boat pcs": ((SURFACE,), "PC"),
    "minesweeper": ((SURFACE,), "MS"),
    "cargo_ship freighter merchant merchantman": ((SURFACE,), "CR SC FC MP"),
    "amphib amphibious_ship assault_ship landing_ship": ((SURFACE,), "AA"),
    "transport": ((SURFACE,), "AA CR SC FC MP"),
    "oiler": ((SURFACE,), "TK OL FT ET"),
    "tanker": ((SURFACE, AIR), "TK OL FT ET AR"),
}

# Words that describe a unit by its nation.
NATIONS = {
    "british uk royal_navy": "UK",
    "french": "FR",
    "italian": "IT",
    "greek": "GR",
    "turkish": "TU",
    "spanish": "SP",
    "israeli": "IS",
    "egyptian": "EG",
    "libyan": "LB",
    "syrian": "SY",
    "norwegian": "NO",
    "dutch": "NL",
    "danish": "DK",
    "canadian": "CA",
    "cuban": "CU",
    "venezuelan": "VE",
    "colombian": "CO",
    "nicaraguan": "NI",
    "german": "WG",
    "polish": "PL",
    "swedish": "SW",
    "belgian": "BE",
    "portuguese": "PT",
}

# Words for a side that leave out its allies, where they describe its own units.
NAVIES = {"us": "US", "american": "US", "soviet": "SO", "russian": "SO"}

# Other names for a zone.
SEAS = {"Norway": "Norwegian Sea"}

# What aircraft are called, where the units table gives only a designation.
NICKNAMES = {
    "orion": "P3",
    "viking": "S3",
    "tomcat": "F14",
    "eagle": "F15",
    "falcon": "F16",
    "hornet": "F18",
    "aardvark": "F111",
    "nighthawk": "F117",
    "intruder": "A6",
    "prowler": "E6",
    "hawkeye": "E2",
    "sentry": "E3",
    "harrier": "A8",
    "buff": "B52",
    "badger": "T16",
    "backfire": "T26",
    "bear": "T95 T142",
    "blackjack": "T160",
    "fishbed": "M21",
    "flogger": "M23",
    "fulcrum": "M29",
    "foxhound": "M31",
    "fitter": "S22",
    "fencer": "S24",
    "flanker": "S27",
    "forger": "Y36 Y38",
    "corsair": "A7",
    "phantom": "F4",
    "blinder": "T22",
    "viper": "F16",
    "fightingfalcon": "F16",
    "tiger": "F5",
    "raven": "E111",
    "stratofortress": "B52",
    "stratotanker": "K135",
    "seastallion": "R53",
    "aurora": "C140",
    "aviocar": "C212",
    "mainstay": "A50",
    "curl": "A26",
    "helix": "K31",
}

# The same for aircraft whose designations follow no pattern, by the name on the counter.
REPORTING_NAMES = {
    "ATL": "atlantic atlantique breguet",
    "BR1150": "atlantic atlantique breguet",
    "ALZ": "aliz\u00e9",
    "ETD": "\u00e9tendard",
    "SEtd": "\u00e9tendard",
    "F-15E": "strikeeagle",
    "Il-38": "may",
    "I38": "may",
}
