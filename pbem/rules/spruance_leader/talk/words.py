"""The words of table talk, by kind."""

from typing import Literal, NamedTuple

from pbem.core.speech import COURTESIES
from pbem.rules.spruance_leader.actions.repair import REPAIRS
from pbem.rules.spruance_leader.campaign.group import TYPES
from pbem.rules.spruance_leader.components.cards import FOCUSES
from pbem.rules.spruance_leader.components.display import FORCE
from pbem.rules.spruance_leader.orders import phrases

Kind = Literal[
    "verb", "weak", "pause", "filler", "tag", "force", "way", "number", "a", "all", "others",
    "it", "any", "ship", "helicopter", "type", "commander", "support", "skill", "level", "weapon",
    "enemy", "cell", "area", "sector", "which", "aside", "except", "timing",
]  # fmt: skip


class Token(NamedTuple):
    kind: Kind
    value: str


OWN = Token("filler", "with")  # The ship that follows is the player's.
HELICOPTER = Token("any", "helicopter")
ALL = Token("all", "all")
EVERYONE = Token("all", "everyone")  # Unlike `each`, it never belongs to a list of names.
HOLD = Token("verb", "hold")
FOR = Token("tag", "for")  # The helicopter or skill before it is for a ship that is yours.
LIKE, SAME = Token("tag", "as"), Token("verb", "do-the-same")
SAM = Token("weapon", "SAM")  # whichever the ship carries
UTMOST = Token("tag", "all-she-has")  # as many rounds as one attack may have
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
    "verb": """buy purchase hire acquire my-ships, borrow,
        arm load equip loadout load-out fit-out outfit fit stock fill,
        resupply rearm reload replenish restock top-up top-off refill,
        commander commanders command commands commanding lead leads leader captain admiral appoint
        cmdr cdr co skipper commodore in-charge takes-the-helm at-the-helm,
        flagship flag flag-ship flies-his-flag flies-her-flag hoists-his-flag,
        promote upgrade, form formation, deploy, redeploy, recruit, changes change,
        sail set-sail put-to-sea go-to-sea depart start begin get-underway get-under-way set-out
        weigh-anchor cast-off leave-port head-out move-out sortie off-we-go,
        rest stay-in-port stand-down, r&r rr priority-r&r shore-leave, shuffle reshuffle,
        attack assault, fire shoot open-fire open-up salvo volley hit lob sink kill finish
        finish-off shot unleash let-fly loose take-out destroy blast hammer pound nail splash,
        engage intercept, fight accept-battle give-battle accept-the-encounter keep-fighting
        stay-and-fight stand-and-fight fight-on
        press-on carry-on continue-the-fight continue-fighting continue-the-battle
        continue-the-encounter,
        decline avoid evade ignore refuse bypass avoid-the-fight decline-the-fight,
        detect detection look find locate scan spot track listen sweep get-a-fix lock-on localize
        localise detection-attempt check light-up paint illuminate identify improve-detection
        improve-the-detection raise-the-detection, ping, search,
        hunt prosecute chase go-after goes-after,
        hold hold-position wait pass skip idle nothing no nah nope neither
        none not don't doesn't won't do-nothing does-nothing stand-by stands-by sit-tight,
        launch take-off takes-off scramble lift-off lifts-off airborne in-the-air into-the-air
        aloft, land recover retrieve, fly, dip dunk, repair fix mend patch,
        disengage retreat withdraw break-off flee run-away bug-out break-contact get-out-of-here
        break-off-the-fight end-the-fight
        end-the-encounter end-encounter end-the-battle leave-the-battle leave-the-encounter,
        rescue pick-up-the-crew, maneuver manoeuvre evasive-maneuver evasive-action,
        speech inspirational-speech pep-talk inspire, calm, award, defend missile-shield shield,
        absorb take-the-damage keep-the-damage accept-the-damage take-the-hit,
        fast, slow, done,
        thats-all that-is-all thats-it nothing-else nothing-more end-turn end-of-turn end-my-turn
        done-buying done-shopping,
        do-the-same does-the-same same ditto likewise follow-suit,
        another another-one draw-a-second draw-a-third second-card third-card second-target
        third-target one-more-card one-more-target
        draw-one-more draw-again redraw next-card new-target different-target,
        route via, strike, train focus""",
    "weak": """take get pick choose select want add bring like accept escort go-for grab include
        going-for looks-good sounds-good start-with begin-with receive,
        put place assign station stick position embark, keep save,
        give carry carries,
        move go goes come head send steam proceed return pull fall shift transfer,
        drop lay release, draw, use using make turn""",
    "pause": "then next after-that afterwards finally, comma, and also plus while meanwhile",
    "force": """screen screening screening-force picket up-front in-front, main main-force
        main-body, protected protected-force protect,
        port in-port sits-out sits-this-one-out stay-behind stays-in-port stay-ashore""",
    "way": """closer close close-in close-the-range close-range close-the-distance approach advance
        nearer toward-the-enemy towards-the-enemy for-the-enemy,
        away open-the-range open-range open-the-distance back-off back-away further,
        left turn-to-port, right starboard""",
    "tag": f"""active goes-active go-active actively active-sonar dipping-sonar,
        bonus commanders-bonus commander-bonus,
        extra again extra-action ship-action commander-action commanders-action second-action
        another-action a-second-time once-more,
        revenge, deep below-the-layer, on-loan, no-mad without-mad,
        standard usual default standard-load auto, best,
        target this-one that-one, together jointly assisted helped supported help-from with-help
        helping assisting,
        helps assists, until till wait-for, all-she-has remaining all-her all-its
        her-last its-last
        all-of-her everything-she-has max maximum full-salvo,
        {", ".join(ENEMY_TYPES)}, carrier flattop aircraft-carrier, corvette missile-boat,
        {", ".join((*(r for r in REPAIRS if r not in ("radar", "sonar")), *TYPES, *FOCUSES))},
        radar, sonar, passive passive-sonar passively towed-array goes-passive go-passive mad""",
    "a": "a an one-more",
    "all": """all each every everything each-ship every-ship apiece per-ship, both both-her
        both-of-her,
        everyone everybody all-ships all-my-ships all-the-ships all-units""",
    "others": """the-rest the-others others everyone-else everybody-else other-ships all-others
        all-other-ships all-the-others all-the-rest remaining-ships""",
    "except": "except but excluding apart-from other-than",
    "it": "it her him them she they either",
    "which": """nearest closest, farthest furthest, detected spotted, undetected, unknown
        unidentified, damaged crippled wounded, other, second 2nd, third 3rd""",
    "any": """sub submarine subs boat, ship vessel, air aircraft bombers squadron planes raid
        bandits, helicopter helo chopper heli bird, enemy contact""",
    "timing": "first, instead",
    "aside": """up, out, off, down, back, behind, toward towards, is are was, by, backup deputy
        reserve, survivors, xp experience, blind, damage, after, from, for, over, so, spend, skill,
        missile rounds,
        stay remain, aboard on-board onboard on-deck, leave""",
    "filler": f"""{" ".join(sorted(phrases.FILLER - {"and", "with", "from", "by", "for"}))}
        {COURTESIES}
        s us me be has have of its into onto against some
        task-force force fleet mission campaign card actions action phase step level
        cell more crew training this that these number ready event-deck
        roll order conduct perform vs versus his their drone along bearing
        zone sector too as-well here there tf do does think engagement encounter battle this-turn
        this-round for-now yet inch 5-inch ordnance,
        with my our""",
}

# Words that say two things.
COMPOUNDS = {
    **dict.fromkeys(("hold fire", "check fire", "cease fire"), (HOLD, Token("verb", "fire"))),
    **dict.fromkeys(("same as", "same load as", "same loadout as"), (SAME, LIKE)),
    "empty": (Token("verb", "fire"), UTMOST),
    "dump": (Token("verb", "fire"), UTMOST),
    "unload": (Token("verb", "fire"), UTMOST),
    "another shot": (Token("verb", "fire"), Token("tag", "extra")),
    "second shot": (Token("verb", "fire"), Token("tag", "extra")),
    "focus detect": (Token("verb", "detect"), Token("tag", "together")),
    "focused detection": (Token("verb", "detect"), Token("tag", "together")),
    "back to the ship": (Token("cell", FORCE),),
    "recall": (Token("verb", "fly"), Token("cell", FORCE)),
    "rtb": (Token("verb", "fly"), Token("cell", FORCE)),
    "second commander": (Token("aside", "backup"), Token("verb", "commander")),
    "same formation": (Token("verb", "hold"), Token("verb", "changes")),
}
