"""The words of table talk, by kind."""

from typing import Literal, NamedTuple

from pbem.rules.spruance_leader.actions.repair import REPAIRS
from pbem.rules.spruance_leader.campaign.group import TYPES
from pbem.rules.spruance_leader.components.cards import FOCUSES
from pbem.rules.spruance_leader.orders import phrases

Kind = Literal[
    "verb", "weak", "pause", "filler", "tag", "force", "way", "number", "a", "all", "others",
    "it", "any", "ship", "helicopter", "type", "commander", "support", "skill", "level", "weapon",
    "enemy", "cell", "area", "sector", "nearest",
]  # fmt: skip


class Token(NamedTuple):
    kind: Kind
    value: str


OWN = Token("filler", "with")  # The ship that follows is the player's.
AIMED = ("fire", "attack", "engage", "detect", "ping", "hunt")
# The types on the enemy's cards that each word covers.
ENEMY_TYPES = {
    "carrier": "CV",
    "cruiser": "CG CGN CL",
    "destroyer": "DD DDG",
    "frigate": "FFG",
    "corvette": "PGG",
    "trawler": "AGI",
}

# For each kind, a value and then other ways to say it. A hyphen stands for a space.
WORDS: dict[Kind, str] = {
    "verb": """buy purchase hire acquire my-ships, arm load equip loadout load-out fit-out outfit,
        resupply rearm reload replenish,
        commander commanders command commands commanding lead leads leader captain admiral appoint
        cmdr cdr,
        flagship flag flag-ship flies-his-flag flies-her-flag,
        promote upgrade, form formation, deploy, redeploy, recruit,
        sail set-sail put-to-sea depart start begin get-underway set-out weigh-anchor,
        rest stay-in-port, r&r rr priority-r&r,
        attack, fire shoot open-fire salvo hit lob sink kill finish-off shot empty
        unleash let-fly,
        engage, fight, decline avoid evade ignore,
        detect detection look find locate scan spot track listen sweep get-a-fix
        detecting detection-attempt check, ping, search,
        hunt prosecute chase go-after goes-after hunting,
        hold holds-fire hold-fire wait pass skip idle nothing no none
        do-nothing does-nothing stand-by,
        launch take-off takes-off scramble lift-off lifts-off,
        land recover retrieve, fly, dip, repair fix mend,
        disengage retreat withdraw break-off flee run-away bug-out break-contact
        end-the-encounter end-encounter,
        rescue, maneuver manoeuvre, speech, calm,
        fast, slow, done, thats-all that-is-all thats-it, do-the-same does-the-same,
        another second-card third-card second-target third-target
        draw-again redraw new-target,
        route via, strike, train focus""",
    "weak": """take get pick choose select want add bring like accept go-for,
        put place assign station keep leave,
        give carry carries, move go goes head send steam proceed return, drop lay release,
        draw, use using make turn""",
    "pause": "then next, comma, and also plus",
    "force": """screen screening screening-force picket, main main-force main-body,
        protected protected-force, port in-port""",
    "way": """closer close close-in close-the-range close-range approach advance nearer
        toward-the-enemy towards-the-enemy,
        away open-the-range open-range back-off further, left, right""",
    "tag": f"""active goes-active go-active actively active-sonar dipping-sonar, bonus,
        extra again extra-action ship-action commander-action commanders-action,
        revenge, deep, on-loan, standard usual default standard-load, best,
        target this-one that-one, together, until till,
        {", ".join(ENEMY_TYPES)}, carrier flattop aircraft-carrier, corvette missile-boat,
        {", ".join((*(r for r in REPAIRS if r not in ("radar", "sonar")), *TYPES, *FOCUSES))},
        radar, sonar passive passive-sonar passively towed-array goes-passive go-passive""",
    "a": "a an one-more",
    "all": "all each every everything everyone everybody all-ships each-ship every-ship, both",
    "others": "the-rest the-others others everyone-else everybody-else",
    "it": "it her him them",
    "nearest": "nearest closest",
    "any": "sub submarine subs, ship, air aircraft bombers squadron, helicopter helo chopper heli",
    "filler": f"""{" ".join(sorted(phrases.FILLER - {"and", "with", "from", "by"}))}
        i ll d we let s us me will would should is are be has have of its please pls now
        into onto toward towards against over up back out off stays stay
        task-force force mission card actions action phase step enemy level skill missile rounds
        tries attempt spend so cell instead more crew damage training this that
        try roll order vs versus his their aboard on-board onboard drone down along bearing zone
        sector ok okay thanks just too as-well first contact there
        tf do does think going-to engagement encounter this-turn this-round for-now,
        with from by my our""",
}
