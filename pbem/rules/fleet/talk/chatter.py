"""The words by which commentary is known, and those that are never taken for it."""


def _any(words: str) -> str:
    return f"(?:{'|'.join(words.split()).replace('_', ' ')})"


DENIALS = "no not nothing none never cannot nobody neither nor only"

# These take an order back, or leave it in doubt.
RETRACTIONS = """kidding joking joke cancel cancelled scrap scratch ignore disregard forget belay
    undo retract rescind revoke abort mean meant oops sorry actually wrong mistake instead rather
    scrub erase delete void nix change changed reconsider idea error typo oh whoops
    maybe perhaps possibly unsure undecided"""

CONDITIONS = """if unless provided providing assuming assume supposing suppose permitting depending
    depends whether otherwise long condition"""

# Any of these in an opening sentence could govern the orders after it.
FRAMES = f"""{DENIALS} {RETRACTIONS} {CONDITIONS} when whenever once until later tomorrow next after
    before turn tonight dawn night future might may could hypothetically example previously last"""

GUARDED = f"""{DENIALS} {RETRACTIONS} {CONDITIONS}
    dont doesnt wont cant isnt nope nah negative without except excepting excluding bar barring
    save saving spare sparing omit skip minus less fewer besides apart aside
    when whenever once until till til turn game
    regret hate doubt dread madness mad risky unwise foolish silly stupid crazy pointless useless
    impossible illegal dangerous suicide suicidal worst atomic special conventional speed revs knots
    top bottom deep shallow layer ashore lightly twin sister partner wingman
    else either conditional conditionally contingent subject pending lest whichever whatever
    beyond behind below beneath opposite past short outside astern abeam ahead clear shy wide
    unable unwilling reluctant forbidden prohibited banned barred excused exempt unarmed dummy mock
    ditch dump shed jettison desert shun neglect discontinue terminate countermand veto nix
    stopped ceased avoided refused declined failed aborted abandoned ignored wanted planned
    tempted wonder thought considered dream imagine someday sometime afterward future week
    several couple dozen most part portion third quarter eleven twelve fifteen twenty thirty forty
    fifty sixty hundred zero extra additional different idle free ready unmoved
    might may could probably hardly barely scarcely nearly almost partly partially mostly optionally
    alternatively preferably ideally hypothetically potentially tentatively supposedly allegedly
    later tomorrow yesterday next after before earlier previously formerly eventually subsequently
    initially originally shortly soon tonight dawn dusk night morning evening daily hourly nightly
    repeatedly continually continuously constantly permanently indefinitely usually normally
    occasionally always again twice thrice double half halfway partway singly jointly respectively
    refuse refrain decline avoid abandon cease stop halt quit end suspend withhold conserve reserve
    delay postpone defer forgo forego fail deny forbid prevent resist consider contemplate ponder
    pretend feign feint fake bluff threaten fear expect await prepare ready aim dodge evade survive
    suffer receive absorb lose lost miss finish complete leave exit depart recall remove relieve
    replace swap exchange bypass skirt circle was were did had been used
    nearest closest farthest furthest weakest strongest biggest largest smallest slowest fastest
    damaged undamaged crippled fresh unused northern southern eastern western lead leading rear
    former latter wounded healthy intact neighbouring neighboring accompanying escorting"""

# A line may open with one of these, before a pause.
OPENERS = "(?:(?:and|so|ok|okay|well|now) )?" + _any(
    """right right_then off_we_go
    alright_then all_right_then ok_then okay_then well_then now_then very_well
    anyway anyhow so_be_it fair_enough first_off first_up first_things_first to_start
    to_start_with to_begin_with for_starters on_reflection after_(?:much|some)_thought as_before
    as_usual as_planned as_promised for_my_part my_orders(?:_are)? here(?:_are|'s|_is)_my_\\w+
    i(?:'m|_am)_(?:happy|content|fine)_with_(?:the|my)_set-?_?up
    after_you methinks first_(?:try|go|attempt|game)(?:_at_this)?
    my_(?:turn|go|move) good_(?:morning|evening) morning evening last_but_not_least next_up
    only_one_(?:plane|choice|option|thing_to_do|move|order)(?:_\\w+){0,2} just_(?:the_)?one_\\w+"""
)

_RULE = r"(?:(?:rules?|cases?|sections?) |\u00a7 ?)?[0-9]{1,2}\.[0-9]{1,2}"

# These add nothing wherever they stand: a rule's number, and a condition that is only polite.
ASIDES = (
    r"(?i)(?<![\w.])(?:"
    rf"(?:pursuant to|under|(?:as )?per|in (?:accordance|keeping|line) with"
    rf"|according to|by|see|citing) {_RULE}"
    rf"|as (?:{_RULE}|the rules?) (?:permits?|allows?|requires?|provides?)|(?<=\(){_RULE}(?=\))"
    rf"|as (?:permitted|allowed|required|provided) (?:by|in|under) (?:{_RULE}|the rules)"
    r"|if (?:that|it)(?:'s| is) (?:all right|alright|ok|okay|fine|allowed|legal)(?: \w+ you)?"
    r"|if (?:i may|you don't mind|you (?:would|will)(?: be so (?:kind|good))?(?=\W*$|,))"
    r"|when (?:we get (?:there|to it|to that|that far)|the time comes|you're ready|you are ready)"
    r"|(?:(?<=n't )|(?<=not ))(?:actually|really)|(?<=[a-z] )really"
    r"|^(?:can|may) [a-z ]+\? +if (?:yes|so)"
    r"|in due course|at no (?:extra )?cost"
    r"|(?:give )?advance notice(?: that)?|in advance"
    r")(?![\w]|\.[0-9])"
)

# A question is an order if it asks a favour, or if its writer answers it.
FAVOUR = r"(?i)\b(?:can|could|would|will) you ([^?.]+)\?"
REQUEST = (
    r"(?i)(?:can|could|may|shall|should|how about|what about|why not|why don't) ([^?]+)\?\s*"
    r"((?:yes|yeah|ok|okay|good|then|if so|if (?:i|it|she|they) can|please|\W)*"
    r"(?:yes|please|(?:that's|that is) (?:what|my) [a-z' ]+|(?:let's|i'll|i will|we'll)? ?"
    r"(?:do|try|go with) (?:that|it|so)(?: then| please)?|i think so|go ahead|make it so))\W*"
)

GREETING = r"(?:hi|hello|hey|dear|(?:good )?(?:morning|evening)|thanks|cheers) \w+"

# How a stretch begins that gives the reason for the orders beside it.
BECAUSE = r"(?:and )?(?:since|because|seeing|given|having (?:no|made|been)|now that|although)\b"
EXPLAINS = (
    rf"{BECAUSE}|(?:and )?(?:having|despite|which (?:is|are|has|was)|(?:\w+ )?being"
    r"|accepting|risking|notwithstanding|with (?:no|nothing|the weather)"
    r"|as (?:the|it|he|she|they|there|i|we|you|my|your))\b"
)

ROUSING = r"(?:it's |now )?(?:high time|time to|time for)\b|let'?s\b|(?:i|we) (?:want|need) to\b"

_BEING = (
    r"(?:is|are|isn't|aren't|was|were|has|have|hasn't|haven't|looks?|seems?|feels?|can't|cannot"
    r"|should|ought|worries|scares|needs?|deserves?)"
)
_LINKS = r"(?:(?:and|but|so|as|though|although|well|since) )?"

# How a stretch begins that says how things are.
STATEMENT = (
    rf"{_LINKS}(?:\w+'(?:s|re|ve) (?:too|not|no|an?|been|got|getting|out|all|nothing|still)\b"
    rf"|(?:[\w'-]+ ){{1,3}}{_BEING}\b"
    r"(?! to (?!go\W*$)| (?:the|my|our) (?:\w+ )?(?:target|priority))"
    r"|(?:i|we) (?:\w+ )?(?:don't|do not|can't|cannot) (?:like|fancy|see|trust|care|reach)"
    r"|(?:no|not|nothing|nobody|too|out of|being|can't|cannot) \w+)"
)

# It is a statement even if every word of it is known.
STATES = (
    r"\b(?:is|are|being|been|'s|'re) (?:\w+ )?(?:too \w+|spotted|detected|(?:out of|in) range)"
    r"|^(?:\w+ )?(?:nothing|nobody|no \w+)(?: is)? (?:in range|to (?:shoot|fire|attack|hit))"
    r"|\b(?:is|are) +(?:very |so |quite |pretty )?(?:fast|slow|quick)$"
    r"|\bonly (?:have|the one|one)\b"
    r"|^(?:the |my )?target is\b"
    r"|^(?:\w+ )?(?:out of|not in) range|\bno targets?\b"
)

_AIMS = _any(
    """get keep stay remain avoid escape shake lose open cover screen block guard protect defend
    set be see hide wait await shadow watch threaten cut draw bring make close intercept meet join
    rejoin link support help line lie break throw tempt lure bait save conserve soften try look find
    search catch clear dodge evade regroup prepare gain buy deny stop prevent secure ambush spot
    locate detect track tail follow trail head_off bar plug seal picket harass distract discourage
    deter slow even teach test spoil ruin thin take_(?:the|some)_\\w+ put_(?:some_)?distance lick
    listen sniff check fend ward hold_off play maintain preserve reduce improve ensure position
    give_(?:me|us|her|him|it|them|you|myself) start begin"""
)
_MANNERS = _any(
    r"""keeping staying remaining hugging hoping trying aiming ready_(?:to|for) saving conserving
    out_of_(?:harm's|range|reach|danger|trouble|sight|the_way) clear_of safe_from well_away
    for_(?:safety|now_at_least|good_measure|luck|a_start|starters|the_moment|the_time_being)
    and_(?:have_\w+_)?(?:waits?|lurks?|lies_in_wait|lie_in_wait)_(?:there_)?for
    and_(?:wait_and_)?see_(?:what|how|if|where)
    for_a_(?:better|closer|second_helping) to_keep_an_eye_on_things"""
)
_SO = r"so (?:that|as)|so (?:[\w'-]+ ){1,3}(?:can|could|cannot|\w+n't)"
REASON = (
    r"(?i)(?<![\w'])(?:because|since|(?:just )?in case|in the hope|seeing (?:as|that)|given that"
    rf"|{_SO}|as (?:it|he|she|they|there|i|we)(?:'s|'re|'m|'ve| {_BEING})"
    r"|which (?:should|will|is|puts)"
    r"|where (?:it|he|she|they)(?:'ll| can| will| should)|while (?:i|we|she|it|they) (?:still )?can"
    r"|before (?:he|you|they|it|she) (?:can|gets?|slips?|escapes?|runs?|finds?|spots?)"
    rf"|(?P<aim>(?:just |in order |so as )?to {_AIMS})|(?P<manner>{_MANNERS}))\b"
)

# An attack that a purpose speaks of is not ordered now.
NOT_NOW = (
    r"\b(?:next|later|tomorrow|range|reach|avoid|escape|dodge|evade|you|your|his|ready|not)\b|n't"
)
