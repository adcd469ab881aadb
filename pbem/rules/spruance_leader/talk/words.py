"""The words of table talk, by kind."""

from typing import Literal, NamedTuple

from pbem.core.speech import COURTESIES
from pbem.rules.spruance_leader.actions.repair import REPAIRS
from pbem.rules.spruance_leader.campaign.group import TYPES
from pbem.rules.spruance_leader.components.cards import FOCUSES
from pbem.rules.spruance_leader.components.display import FORCE
from pbem.rules.spruance_leader.orders import phrases
from pbem.rules.spruance_leader.talk.prose import PADDING

Kind = Literal[
    "verb", "weak", "pause", "filler", "tag", "force", "way", "number", "a", "all", "others",
    "it", "any", "ship", "helicopter", "type", "commander", "support", "skill", "level", "weapon",
    "enemy", "cell", "area", "sector", "which", "aside", "except", "timing", "class", "unknown",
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
WITH = Token("tag", "with")  # The helicopter after it is for the ship before it.
LIKE, SAME = Token("tag", "as"), Token("verb", "do-the-same")
SAM = Token("weapon", "SAM")  # whichever the ship carries
UTMOST = Token("tag", "all-she-has")  # as many rounds as one attack may have
AIMED = ("fire", "attack", "engage", "detect", "ping", "hunt")
_SPELLED = """one two three four five six seven eight nine ten eleven twelve thirteen fourteen
    fifteen sixteen seventeen eighteen nineteen twenty"""
NUMBERS = {word: number for number, word in enumerate(_SPELLED.split(), 1)}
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
    "verb": """buy purchase hire acquire my-ships requisition procure obtain commission enlist
        sign-up sign-me-up put-me-down invest-in pay-for splash-out shell-out bought, borrow, arm
        load equip loadout load-out fit-out outfit fit stock fill kit-out stow pack issue allocate
        load-up arm-up stock-up loaded armed equipped fitted take-on-board, resupply rearm reload
        replenish restock top-up top-off refill, commander commanders command commands commanding
        lead leads leader captain admiral appoint cmdr cdr co skipper commodore in-charge
        takes-the-helm at-the-helm officer officers commanding-officer flag-officer boss helm
        has-the-conn takes-the-conn take-charge runs-the-show run-the-show in-the-chair
        takes-the-chair otc in-tactical-command calls-the-shots call-the-shots takes-the-reins
        under-the-command commanded led, flagship flag flag-ship fly-the-flag flying-his-flag
        fly-his-flag fly-my-flag flies-his-flag flies-her-flag hoists-his-flag hoist-the-flag
        hoist-my-flag raise-the-flag breaks-his-flag command-ship pennant, promote upgrade, form
        formation form-up deployment, exchange switch trade-places swap swap-places change-places,
        deploy, redeploy reposition redeployment rearrange reorganize reorganise change-position
        change-formation change-the-formation, recruit, changes change, sail set-sail put-to-sea
        go-to-sea depart start begin get-underway get-under-way set-out get-started get-cracking
        get-this-show-on-the-road hit-the-water ship-out weigh-anchor cast-off leave-port head-out
        move-out sortie off-we-go anchors-aweigh underway under-way shove-off get-going ready-to-go
        ready-to-sail ready-to-get-underway ready-to-start ready-for-sea take-us-out single-up
        good-to-go kick-off, next-mission, rest stay-in-port stand-down, r&r rr priority-r&r
        shore-leave, shuffle reshuffle, attack assault, fire shoot open-fire open-up salvo volley
        hit lob sink kill finish finish-off shot unleash let-fly loose take-out destroy blast hammer
        pound nail splash, engage intercept, fight accept-battle give-battle accept-the-encounter
        keep-fighting stay-and-fight stand-and-fight fight-on press-on carry-on continue-the-fight
        continue-fighting continue-the-battle continue-the-encounter, decline avoid evade ignore
        refuse bypass avoid-the-fight decline-the-fight, detect detection look find locate scan spot
        track listen sweep get-a-fix lock-on localize localise detection-attempt have-a-look
        take-a-look a-fix radar-fix sonar-fix a-track a-lock a-bead get-eyes eyes-on pinpoint seek
        sniff probe light-off radiate go-radar keep-an-eye-out look-see lock-up classify
        firing-solution pick-out look-out peek glance squint gander butchers have-a-go-at-finding
        get-a-look reveal discover detect-roll detection-roll acquisition scout check light-up paint
        illuminate identify improve-detection improve-the-detection raise-the-detection, ping,
        search, hunt prosecute chase go-after goes-after, hold hold-position wait pass skip idle
        nothing no nah nope neither none not don't doesn't won't do-nothing does-nothing stand-by
        stands-by sit-tight save-her-action save-her-go saves-her-action hold-her-action
        keep-her-action save-their-actions save-my-actions save-our-actions hold-off hang-fire
        take-no-action isnt wait-it-out stay-put stand-pat hold-station hold-steady
        steady-as-she-goes bide-our-time wait-and-see forgo forego waive maintain-course
        maintain-station hold-course, launch flight-quarters send-up spin-up take-off takes-off
        scramble lift-off lifts-off airborne in-the-air into-the-air aloft, land recover retrieve,
        fly, dip dunk, repair fix mend patch, disengage retreat withdraw break-off flee run-away
        bug-out break-contact get-out-of-here break-off-the-fight end-the-fight end-the-encounter
        end-encounter end-the-battle leave-the-battle leave-the-encounter, rescue pick-up-the-crew,
        maneuver manoeuvre evasive-maneuver evasive-action, speech inspirational-speech pep-talk
        inspire, calm, award, defend missile-shield shield, absorb take-the-damage keep-the-damage
        accept-the-damage take-the-hit, fast, slow, done, thats-all that-is-all thats-it
        nothing-else nothing-more end-turn end-of-turn end-my-turn done-buying done-shopping
        thats-my-turn thats-my-go thats-me thats-the-lot thats-everything im-done i-am-done all-done
        that-will-do thatll-do purchases-are-complete purchases-complete end-of-orders
        no-further-actions no-more-actions no-other-actions no-further-purchases that-concludes
        that-ends-my-turn, do-the-same does-the-same same ditto likewise follow-suit, another
        another-one draw-a-second draw-a-third second-card third-card second-target third-target
        one-more-card one-more-target draw-one-more draw-again redraw next-card new-target
        different-target, route via, strike, train focus""",
    "weak": """take get pick choose select want add bring like accept escort go-for grab include
        going-for looks-good sounds-good start-with begin-with receive opt-for settle-for settle-on
        plump-for nominate picked drafted recruited designate name chosen selected choice selection
        give-me gimme coming-along come-along comes-along join joins-the-group consist consists-of
        comprise, put hang rig mount install sling strap place assign station stick position embark
        embarked pop park base based attach slot tuck tucked tucked-in tucked-in-behind chuck throw
        bung set sit ride host assigned placed stationed positioned, keep save, give carry carries
        grant lend hand, move go goes come head send steam proceed return pull fall shift transfer,
        drop lay release, draw, use using make turn run employ activate energize switch-on
        switches-on turn-on""",
    "pause": """then thereafter subsequently lastly firstly secondly thirdly followed-by after-which
        next after-that afterwards finally, comma, and also plus while whilst meanwhile along-with
        as-well-as""",
    "force": """screen screening screening-force picket up-front in-front out-front out-in-front
        front van vanguard on-point take-point screen-force front-line, main main-force main-body
        main-group, protected protected-force protect, port in-port sits-out sits-this-one-out
        stay-behind ashore pierside alongside-the-pier tied-up at-anchor on-the-beach benched harbor
        harbour dock at-the-pier sit-out stays-in-port stay-ashore""",
    "way": """closer close close-in close-the-range close-range close-the-distance approach advance
        forward forwards ahead onward close-with close-on close-the-enemy press-forward
        to-harpoon-range into-harpoon-range to-missile-range into-missile-range into-range
        get-in-range more-near more-close go-near get-near move-in head-in steam-in move-up
        shrink-the-range cut-the-range narrow-the-gap lessen-the-range close-the-distance-to push-on
        nearer close-up close-the-gap reduce-the-range shorten-the-range reduce-range
        decrease-the-range press-in toward-the-enemy towards-the-enemy for-the-enemy, away
        open-the-range open-range open-the-distance back-off back-away further farther pull-back
        fall-back pull-away open-up-the-range increase-the-range widen-the-range
        increase-the-distance extend-the-range more-far get-away move-off draw-off stand-off
        gain-distance open-out widen-the-gap open-the-gap back-out increase-range, left turn-to-port
        come-to-port hard-a-port hard-port turn-port come-port port-turn wheel-to-port
        alter-course-to-port hard-to-port, right starboard""",
    "tag": f"""active goes-active go-active actively active-sonar dipping-sonar, bonus
        commanders-bonus commander-bonus, extra again extra-action ship-action commander-action
        commanders-action second-action additional-action one-additional-action one-extra-action
        one-more-action bonus-action cdr-action action-of-commander action-of-the-commander
        commander-extra-action cmdr-action command-action commander-ship-action ship-action-ability
        another-action a-second-time once-more, revenge, deep below-the-layer, on-loan on-loan-skill
        loaned, no-mad without-mad, standard usual default standard-load stock-load stock-loadout
        normal-load normal-loadout auto, best, target tgt objective this-one that-one, together
        jointly assisted helped supported help-from with-help helping assisting coordinating
        to-assist to-help coordinate supporting in-support cooperating combine team-up
        backing-her-up backed-by aided assistance, helps assists supports backs-her-up lends-a-hand
        assist help, until till wait-for, all-she-has remaining all-her all-its her-last its-last
        all-of-her everything-she-has max maximum full-salvo, {", ".join(ENEMY_TYPES)}, carrier
        flattop aircraft-carrier cv, corvette missile-boat,
        {", ".join((*(r for r in REPAIRS if r not in ("radar", "sonar")), *TYPES, *FOCUSES))}, radar
        spy-1 sps-49 sps-55 sps-40 surface-radar surface-search-radar, sonar sqs-53, passive
        passive-sonar passively towed-array goes-passive go-passive mad""",
    "a": "a an one-more",
    "all": """all each every everything apiece per-ship ea a-piece all-round
        all-around across-the-board per-hull, both both-her both-of-her, everyone everybody
        all-ships all-my-ships each-ship every-ship the-ships all-the-ships all-units""",
    "others": """the-rest the-others others everyone-else everybody-else other-ships all-others
        all-other-ships all-the-others all-the-rest remaining-ships""",
    "except": "except but excluding apart-from other-than",
    "it": "it her him them she they either he same-ship same-target same-contact same-one",
    "which": """nearest closest near nearer-of, farthest furthest far distant, detected spotted,
        undetected, unknown unidentified, damaged crippled wounded, other, second 2nd, third 3rd""",
    "any": """sub submarine subs boat, ship vessel, air aircraft bombers squadron planes raid
        bandits, helicopter helo chopper heli bird whirlybird copter, enemy contact""",
    "timing": "first, instead",
    "aside": """up, out, off, down, back, behind, toward towards, is are was, by, backup deputy
        relief understudy second-in-command xo stand-in reserve, survivors, xp experience, blind,
        damage, after, from, for, over, so, spend, skill, missile rounds, stay remain, aboard
        on-board onboard on-deck, leave""",
    "filler": f"""{" ".join(sorted(phrases.FILLER - {"and", "with", "from", "by", "for"}))}
        {COURTESIES} {PADDING} s us me be has have of its into onto against some task-force force
        fleet mission campaign card actions action phase step level cell more crew this
        that these number ready event-deck roll order conduct perform vs versus his their drone
        along bearing zone sector too as-well here there tf do does think engagement encounter
        battle this-turn this-round for-now yet inch 5-inch ordnance weapons armament, with my our
        under""",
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
    "defer": (HOLD,),
    "training skill": (Token("skill", "Training"),),
    "focused search": (Token("verb", "detect"), Token("tag", "together")),
    "joint search": (Token("verb", "detect"), Token("tag", "together")),
    "anti-ship tomahawk": (Token("weapon", "RGM-109"),),
    "tomahawk tasm": (Token("weapon", "RGM-109"),),
    "tomahawk anti-ship": (Token("weapon", "RGM-109"),),
    "land-attack tomahawk": (Token("weapon", "TLAM"),),
    "recall": (Token("verb", "fly"), Token("cell", FORCE)),
    "rtb": (Token("verb", "fly"), Token("cell", FORCE)),
    "second commander": (Token("aside", "backup"), Token("verb", "commander")),
    "same formation": (Token("verb", "hold"), Token("verb", "changes")),
}

# Words that have another sense in a battle.
AT_SEA = {
    "pick up": Token("verb", "detect"),
    "back up": Token("tag", "helps"),
}
