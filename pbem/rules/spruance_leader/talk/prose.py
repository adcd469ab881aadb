"""The words of the prose round an order. A hyphen stands for a space, and `'` may be left out."""

import re
from functools import cache

from msgspec import Struct


class Phrases(Struct, frozen=True):
    """A list of words or small patterns, each of which may also have a usual ending."""

    words: str

    @property
    def pattern(self) -> str:
        each = "|".join(sorted(self.words.split(), key=len, reverse=True))
        each = re.sub(r"\((?!\?)", "(?:", each).replace("-", "[ -]").replace("'", "'?")
        return rf"(?<![\w'-])(?:{each})(?:s|es|d|ed|ing|ly)?(?![\w-])"

    def found(self, text: str) -> bool:
        return bool(_compiled(self).search(text))

    def fills(self, text: str) -> bool:
        return bool(_compiled(self).fullmatch(text.strip()))

    def opens(self, text: str) -> bool:
        return bool(_compiled(self).match(text))


@cache
def _compiled(phrases: Phrases) -> re.Pattern[str]:
    return re.compile(phrases.pattern, re.IGNORECASE)


# These can stand anywhere in an order and never change it.
PADDING = """right-then righto right-o righty-ho very-well anyway anyhow so-then now-then alrighty
    aye aye-aye roger wilco copy-that understood yep yup oh ah um er erm hey sir mate old-chap
    gentlemen lads boys folks guys of-course naturally obviously definitely certainly absolutely
    really honestly basically indeed hereby herewith duly formally officially accordingly therefore
    thus hence promptly forthwith at-once straight-away straight right-now gently carefully happily
    gladly very quite pretty rather-nice be-so-kind-as-to be-so-good-as-to be-good-enough-to
    be-a-dear-and many-thanks much-obliged ta while-youre-at-it while-were-at-it while-im-at-it
    for-starters to-start-with to-begin-with to-start for-a-start for-the-moment for-the-time-being
    as-planned as-before as-always for-good-measure just-in-case to-be-safe to-be-sure in-that-case
    in-addition additionally see-that see-to-it-that make-sure ensure i-say i-believe i-feel
    i-expect reckon guess ought ought-to had-better gotta got-to wish wishes hope decide decided
    elect opt-to request propose prefer-to want-to wants-to like-to love-to proceed-to is-to are-to
    gets-to able-to exercise-my-option exercise-my-right exercise-the-option it-is-time its-time
    do-the-trick do-the-job do-nicely do-it do-fine those things thing stuff worth type you your
    myself ourselves being been got role duty duties post job honours honors rating rank rated
    quality status experience-level skill-level crew-level the-following as-follows namely a-bit
    a-little a-notch a-touch a-tad one-notch one-step one-band one-range-band one-ring a-step
    one-space slightly today trip voyage operation outing sortie-load total in-total magazine
    magazines launcher launchers rails racks tubes hangar flight-deck stern the-back-of may-as-well
    could-do-with could-use could-have may-have top-brass on-top the-pack the-deck lets-see-whether
    see-whether in-this-order whole entire mr mister targeted targeted-weapon cut-orders-for
    in-the-formation who-can that-can ta-very-much thank-you-very-much thanks-very-much very-much
    trailing-behind astern make-it make-do giving-up-her-action gives-up-her-action
    spending-her-action one-level by-one-level up-one-level brass vls vls-cells by-herself
    on-her-own all-alone it-is to-keep-her-company for-company put-her-feet-up after-all out-on
    out-in out-to rather-like thats-not-all back-in group task-group battle-force flotilla counter
    counters marker markers token tokens unit units declare announce execute initiate carry-out
    conducts performs attempts additional will-best had-best on-the-safe-side to-be-on-the-safe-side
    for-the-job one-range by-one by-one-range on-the-tactical-display tactical-display her-luck a-go
    a-try ships-only ship-card us-navy attention be-advised all-hands"""

POLITE_IFS = Phrases(
    """if-you-please if-you-would(-be-so-kind)? if-you-will if-i-may if-you-don't-mind if-possible
    if-it's-all-the-same(-to-you)? if-that's-(ok|okay|alright|all-right|fine)(-(with|by)-you)?
    if-allowed if-legal if-permitted if-the-rules-allow when-ready when-you're-ready"""
)

# A part of a sentence that has one of these is never passed over: it may qualify the order.
HEDGES = Phrases(
    """if unless should-(she|it|he|they|that|\\w+-(fail|miss|find)) until till when whenever once
    provided providing assuming suppose depending otherwise
    (?<!thing.)(?<!one.)(?<!body.)(?<!what.)else whether failing later afterwards tomorrow
    eventually next-turn next-round next-time next-mission sorry actually oops wait mean meant
    correction make-that scratch strike-that(?!.\\w) or-rather cancel belay disregard
    never-mind(?!.the) forget-it forget-that kidding joke joking second-thought changed-my-mind
    maybe perhaps possibly optional hypothetical only-check just-check don't-do not-do not-yet
    not-now undo mistake wrong"""
)
# Nor is one of these passed over by itself: it may deny, limit, count or put off the order.
WEIGHTY = Phrases(
    """no not never nor neither nobody none without cannot can't couldn't shouldn't wouldn't mustn't
    isn't aren't didn't hardly barely scarcely unable lack fail stop cease halt abort quit sell sold
    scrap scrapping ditch dismiss sack remove removing delete discard exclude excluding omit
    omitting forget forgo forego reject deny spare sparing save saving conserve preserve withhold
    refrain abstain resist miss lose losing rid strip stripping offload unequip disarm bench
    mothball retire relieve demote downgrade reduce cut fewer less minus subtract abandon swap
    swapping switch exchange trade replace replacing substitute rather instead prefer versus or
    either whereas although though despite however besides bar barring aside unlike only before
    prior earlier previously already last ago soon yesterday delay postpone defer deferring ready
    readies readied prepare preparing aim pretend feint threaten consider tempted thought wonder
    might may could almost nearly were had did would've afford expensive pricey half twice thrice
    double triple dozen several few many much most least lot plenty any about around roughly
    approximately between split share sharing divide evenly spread full maximum minimum limit enough
    couple pair second third fourth last final former latter elite crack top best worst highest
    lowest better worse cheap cheaper cheapest biggest largest smallest bigger smaller strongest
    weakest similar sister twin opposite reverse separate who whom clear steer evade dodge shun ram
    ice whichever whose what which where why how through past beyond outside near beside
    alongside"""
)
# One of these in a remark may take back part of the order before it.
RESERVES = Phrases("not no never only except")
# Words of the rulebook, which may have a capital and yet be no name.
TERMS = Phrases(
    """action attempt phase step counter display tactical sheet campaign ordnance special option
    point deck track level position rule ability task mission card squadron setup set-up battle
    sensor weapon missile detection navy soviet argentine penalty improvement victory argie russian
    ivan american cost"""
)
# What follows one of these is a reason, whatever it names.
REASONS = Phrases(
    """because 'cause cuz coz since seeing-as seeing-that given-that as-it as-she as-he as-they
    as-we as-i as-there as-that-is as-this-is as-the-rules as-nothing so-that so-as-to in-order-to
    in-the-hope hoping which-should which-will which-leaves which-gives which-is which-makes
    that-way thereby having-(paid|drawn|seen|looked|read|spent|considered) now-that"""
)
# In port these give a reason too. At sea they would be a condition, or name a target.
PORT_REASONS = Phrases("in-case against negating to-negate to-counter to-deal-with to-fend-off")
# What a purchase may be said to be for.
PURPOSES = Phrases(
    """defence defense protection cover safety insurance luck work punch firepower range reach
    measure point money price value sub submarine air aircraft bomber raid mine asw aaw hunting
    emergency emergencies resupply trouble fun sake change"""
)
# A part of a sentence with one of these says how things are, or how the writer feels.
STATEMENTS = Phrases(
    """is are was isn't aren't it's that's she's he's there's they're we're i'm what's has looks
    seems sounds feels costs leaves comes-to makes total worth hate afraid worried hope"""
)
WISHES = Phrases("need want wish gotta love like fancy")
BIDDINGS = Phrases(
    """please kindly pls (is|are)-to (shall|should|must|will)-be needs?-to-be focus joint combined
    would-be-(nice|good|great|handy|useful)"""
)
HEADINGS = Phrases("follows? below(?!.the) here's here-is here-are list(?!ed) my-orders")
# Each of these is a whole remark by itself.
ASIDES = Phrases(
    """(good-)?(morning|afternoon|evening|day) greetings howdy ahoy go-on(-then)? come-on
    all-ahead(-(flank|full|standard))? (flank|full)-speed(-ahead)? full-steam(-ahead)?
    general-quarters battle-stations action-stations weapons-(free|tight) tally-ho good-hunting over
    out over-and-out over-to-you your-(move|turn) make-it-so (well|good|fair)-enough
    (and-)?(let|wait-for)-(them|him|her|the-enemy)-(to-)?come(-to-(us|me))? no-(rush|hurry|worries)
    see-what-(happens|they-do|turns-up) (paying|for|at)-half(-her|-the)?(-so)?-(cost|price)
    before-(committing|deciding|choosing|i-(commit|decide|choose)) (i'm|i-am)-new(-to-this|-here)?
    (let's-)?be-(brave|bold|alert|careful) (let's-)?do-(that|it|this) poor-\\w+
    be-a-(good-)?\\w+(-chap|-fellow) (sink|destroy|kill)-(the|those)-(ships|lot|enemy)
    (the-)?(usual|same|standard|default)-formation bless-\\w+ in-we-go here-we-come
    (i-)?(don't|do-not)-(really-)?know-what-i('m|-am)-doing not-(really-)?sure-what-i('m|-am)-doing
    (carry|save|keep|bank)(ing)?-(the|my)-(rest|remainder|change|balance)(-(forward|over))?
    (leave|keep)-the-formation(-just)?(-as-(it-)?is|-unchanged|-the-same|-alone)? wish-(me|us)-luck
    no-guts no-glory what-the-(hell|heck)"""
)
# With one of these, even a verb in it gives no order.
EXCUSES = Phrases(
    """too-far too-close too-near too-distant too-long too-early too-soon too-risky out-of-range
    out-of-reach (not|nothing|nobody|isn't|aren't)(-is)?(-yet)?-(in|within)-(range|reach)
    for-comfort can't cannot no-point no-use long-way far-off far-away"""
)

# Of a target card.
DRAWS = Phrases(
    """another redraw re-draw draw-again give-(me-)?other second-option third-option draw-one draw-a
    drawing-a second-card third-card second-draw third-draw 2nd-card 3rd-card a-second a-third a-2nd
    a-3rd one-more 1-more next-card next-one next-target a-different different-one a-new new-card
    new-target a-fresh extra-card additional something-else what-else something-easier
    something-better other-options alternate further-card further-target second-one third-one
    second-target third-target other-card other-target other-mission new-mission different-target
    reroll re-roll mulligan turn-over flip the-next alternative try-again deal-again hit-me
    keep-drawing keep-looking more-card"""
)
REJECTIONS = Phrases(
    """pass skip skipping decline declining reject refuse no-thanks no-thank-you no-way nope nah
    negative no-go no-good not-for-me turn-down don't-want do-not-want don't-like don't-fancy
    not-interested not-this not-that"""
)
DISLIKES = Phrases(
    f"""{REJECTIONS.words} no not never don't won't can't cannot wouldn't shouldn't isn't nor
    neither without too(?=.\\w) rather-than instead-of over(?=.(?:the|target|\\d)) than avoid ignore
    forget forgo waive discard ditch drop dump scrap bin toss return back reshuffle shuffle leave
    leaving aside save keep(?=.*(?:table|hand|reserve|face|option)) hate dislike scare scary afraid
    nasty tough hard risky dangerous suicide boring dull steer-clear scrub reserve reserving much
    why(?!.not) mad crazy foolish silly stupid insane nuts daft unwise reckless doubt unsure
    anything-but beyond overkill poor bad worthless pointless hardly stay-away rid away-from
    never-mind except tempting can-wait"""
)
APPROVALS = Phrases(
    """it-is fine good great ok okay perfect ideal best suit work will-do 'll-do choice pick
    selection target-is mission-is objective the-one accepted confirmed chosen selected is-my is-our
    is-the-target is-a-go it's-the fun nice interesting easy doable juicy tasty promising reasonable
    acceptable alright lovely appeal"""
)
CHOOSING = Phrases(
    """attack take taking go going choose select pick accept hit strike keep stick engage escort do
    run fly sail head hunt want have commit confirm try tackle hitting running getting designate
    prefer after prosecute sink destroy"""
)
THIS_CARD = Phrases(
    """this-one that-one this-target that-target the-target this-mission the-mission this-card
    that-card the-one(?=.we|.i.) first-one first-card it this that them 'em"""
)

FITTINGS = Phrases("weapons ordnance loadout load arming standard(?!.target) formation")

# Of the orders that a report offers, and of a card that is to be looked up.
SUGGESTED = Phrases(
    """suggest suggestion recommend recommendation proposed proposal you-propose your-list
    default-list draft drafted your-orders as-it-stands as-shown as-printed sample-orders
    example-orders your-default your-block the-block the-default(?!.load) the-defaults
    default-orders pre-filled prefilled as-listed as-written"""
)
HELP = Phrases(
    """how-do-i how-to-(write|give|order) list-of-(the-)?(orders|commands) need-help
    (what|which)-(commands|orders)-(can|are|do)"""
)
ASK_ME = Phrases(
    """ask-me check-with-me consult-me (am|be)-(consulted|asked) prompt-me
    let-me-(choose|decide)"""
)
QUESTIONS = {
    "rescue": Phrases("rescue rescuing survivors"),
    "resupply": Phrases("resupply rearm"),
    "overwatch": Phrases("overwatch"),
    "route": Phrases("route"),
    "raid": Phrases("raid air-attack"),
    "defense": Phrases("nixie shield"),
    "deploy": Phrases("deploy deployment formation"),
    "encounter": Phrases("(fight|accept|declin)\\w*-(an|the|each|any)-encounter"),
}
SENDING = Phrases("send see have get include attach like want")
BOARD = Phrases("(the|a)-(map|board)(?!.*\\d) map-page board-page")
ALWAYS = Phrases("always every each from-now-on")
LOOK_UPS = Phrases(
    """show describe explain dope gen low-down lowdown specs specifications particulars rundown
    run-down read-out readout data intel figures numbers-(on|for) characteristics capabilities
    pull-up bring-up display(?=.the) brief-me how-good card-(of|for)(?!.(me|us|free)) want-(to-)?see
    tell-me let-me-see can-i-see could-i-see may-i-see like-to-see what's-on what-is-on what-does
    what-is what's what-are look-up remind-me details stats info information"""
)
