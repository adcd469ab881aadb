"""Constructions that say what a plainer one does, each with the plainer one. See `shapes.py`."""

from pbem.rules.fleet.state import FleetState
from pbem.rules.fleet.talk.shapes import Shape
from pbem.rules.fleet.talk.tokens import Token

_LIST = "OWN|CLASS|AMOUNT|NUMBER|=,|=and+"
_MINE = "=own|=them?"
_ROUNDS = "missiles|ssms|asms|harpoons|torpedoes|torps|fish|bombs|guns|tomahawks"
_ALL = "everything|everyone|ships"
_LEAVES = "leave|depart|quit|exit|clear|vacate"

_SAYINGS = {
    # Choosing.
    "=first|=ordinal|next|=last =activate =:": "then",
    "neither": "no",
    "nor": ", no",
    "start|begin|lead|open =with CLASS STOP": "choose 3 4",
    "STOP surface|air|submarine|sub action|combat STOP": "1 2 segment 4",
    "rcn ZONE": "recon 2",
    "PLANE overhead STOP": "1 cap 3",
    "=hold =from =mission": "1",
    "HEX|FOE =, end|ends|finished|done $": "1 , thats_all",
    "but OWN =no =move STOP": ", 2 holds 5",
    "=segment but OWN =hold": "1 , 3 4",
    "decline|refuse =to": "not",
    "int ZONE": "interception 2",
    "=each? =at|=from =them? own|respective =airfield|=home|carrier STOP": "6",
    "=no =other CLASS? =activate|=move STOP": "thats_all 5",
    "carry_on|proceed|continue =and|=to? =enough": "3",
    "after|later|subsequently PLANE|AMOUNT|NUMBER|=and|=,|=own+ =at|=to|=for? =cap": "then 2 3 4",
    "=keep|hold CLASS =back? =from =mission": "no 5",
    "off =at|=to|=for": "2",
    "where she|it|they|he =split|ATTACK": "then 3",
    "STOP CLASS turn|round STOP": "1 2 segment 4",
    "when|once we|it|i? get|come|reach|arrive =to|=at? =cap|=mission =heading? =,|=:?": "then 5",
    "=at|=for|during next|UNKNOWN? =cap =heading =,|=:?": "then 3",
    "=cap =to|=at|=for? PLANE|AMOUNT|NUMBER|=,|=and|=own+ =to|=at|=for? =cap": "1 3",
    "=at|=for|during weather =heading?": "",
    "=activate =no =them? STOP": "no move 4",
    "NUMBER =own|WHOSE CLASS|OWN": "2 1 3",
    "^ but|though|although|however": "",
    f"^ {_LIST} then ACTION": "2 4",
    "HEX|FOE =,|=and|=then OWN then ACTION": "1 then 3 5",
    "=and NUMBER? CLASS =with|accompanying =them": "1 2 3",
    # Going.
    "HEX as =group STOP": "1 4",
    "=move|=course|=to+ DIRECTION =and|=,|=then+ =move? =to HEX": "move to 6",
    "OWN drop OWN|CLASS+ =and =move|=to": "1 except 3 5",
    "out_of there|here": "",
    "turn|come DIRECTION|=to|=toward": "move 2",
    "MODE|=move|HEX until|till HEX $": "1 to 3",
    "=from =port =to HEX": "3 4",
    f"OWN =and|=with =all? {_ALL} =other? =at =them? =group": "1 group",
    f"OWN =and|=with =all? {_ALL} =other? =with =them STOP|ACTION|=to": "1 group 8",
    "=and|=,|=then+ stop|end|finish|halt|end_up|finish_up|wind_up|arrive =at? HEX": "to 4",
    "=and|=,|=then+ end_in|end_at|finish_in|finish_at|stop_in|stop_at|end_up_in HEX": "to 3",
    "HEX =and|=,|=then+ =them? wait|stay|stop|remain|sit|lurk|halt|lie_in_wait there STOP": "1 6",
    "=move|UNKNOWN|VESSEL off? after =own? FOE|CLASS|=group =to HEX": "1 6 7",
    "expend|spend NUMBER =:|=,?": "move 2",
    "=move|UNKNOWN along =to": "1 3",
    f"{_LEAVES} =from? HEX =,|=and? =move|=course|=chase? =for|=to HEX": "move from 3 to 7",
    f"{_LEAVES} =from? =port|=home =,|=and? =move|=course|=chase? =for|=to HEX": "move to 7",
    "depart|leave|off =for|=to HEX": "move to 3",
    "hold|keep|maintain|stay =at? =them? =course": "move",
    "=move =back? =to? =own|=them? =home STOP": "return 6",
    "FOE|HEX|WEAPON =and|=then|=,+ fly =back =to =own|=them? OWN|CLASS STOP": "1 2 return to 7 8",
    "MODE =for HEX": "1 to 3",
    "=move =at|=,? =to? =course|=chase =for|=to|=at? HEX": "1 to 6",
    "leave|depart =from? HEX =via": "move from 3 4",
    "=move =from HEX =,|=and? =course|=move|=chase =to|=for|=at? HEX": "1 2 3 to 7",
    "=move away|forward|ahead|onward|across|inshore|offshore": "1",
    # Firing.
    "standoff|stand_off =ssm": "2",
    "=no atk STOP": "1 attack 3",
    "one WEAPON? attack|strike|salvo|shot": "2 3",
    "give FOE|HEX WAY? another? =attack": "5 2 3",
    "FOE =, else FOE": "1 or 4",
    "=and|=then launch|launches STOP": "1 attack 3",
    "OWN|=and|=then =,? launch =at FOE": "1 2 attack 4 5",
    "ATTACK =at? FOE|CLASS+ =with =own =group": "6 1 2 3",
    "put =them|FOE =from =them misery": "attack 2",
    "as one =group": "3",
    "HEX =,|=and|=then? =same STOP": "1 , same_target 4",
    "take|bring|put FOE under WEAPON? fire|attack": "4 attack 2",
    "pay FOE|HEX WAY? visit": "attack 2 3",
    "=at CLASS =at? HEX? =,|=: FOE =first STOP": "at 6 8",
    "=split =them? WEAPON": "3 1",
    "=at|as attack|strike|atk|bomber role|mode|configuration|capacity": "as_strike",
    "=at|as fighter|interceptor|int role|mode|configuration|capacity": "as_escort",
    "another|more|further WEAPON|ATTACK": "2",
    "likewise|similarly ACTION": "2",
    "PLANE =, =activate|fly? =strike|=escort =,": "1 4",
    "PLANE =activate =strike|=escort": "1 3",
    "drop|release|dump|deliver|lay =them|=all|=some* WEAPON": "3",
    f"=all =them? {_ROUNDS}": "3",
    "go|come|fly off|out? =and ATTACK|=search|=recon|=hunt": "4",
    "PLANE =move =at? =strike|=escort": "1 4",
    "=last|remaining NUMBER? WEAPON": "2 3",
    "load|arm|configure|rig PLANE =for|=with|as attack|strike|=strike =and|=,|=then": "2 as_strike",
    "load|arm|configure|rig PLANE =for|=with WEAPON =and|=,|=then": "2 4",
    "=some|few|couple WEAPON": "2",
    "give|send|show|feed FOE|CLASS =some? ATTACK+": "4 at 2",
    "WEAPON away|inbound|free|blazing": "1",
    "ATTACK away|back": "1",
    f"^ =from HEX =,? {_LIST} ACTION": "5 6 2 3",
    "FOE =, =attack|launch|release|standing_off =from|=at HEX STOP": "1 from 5 6",
    "WEAPON =, =attack|launch|release|standing_off =from|=at HEX STOP": "1 from 5 6",
    "standing_off|stand_off =at|=from HEX": "move to 3",
    "STOP again|repeat|followed_by =with|=by OWN STOP": "1 4 same 5",
    "FOE =, FOE =first STOP": "3 or 1 5",
    "ATTACK|HEX =,|=:|=at* FOE =first STOP": "1 2 3 5",
    "=strike|=escort unit|role|plane|aircraft|bomber": "1",
    "as attack_aircraft|strike_aircraft|attack_plane|strike_plane": "as_strike",
    "PLANE along =support? STOP": "1 jamming 4",
    "PLANE along =for|=to? =support|=escort|=cover": "1 4",
    "PLANE =for|=to|provide|give|fly =cover|protection STOP": "1 as_escort 4",
    "PLANE loaded|armed|laden =with WEAPON": "1 4",
    # Searching.
    "=search =for trouble|target|contact|prey|anything|business": "1",
    "surface|air|sea|area|maritime search|recon|reconnaissance|recce|sweep": "2",
    # Keeping back.
    f"=keep|hold|reserve {_MINE} {_LIST} =back|=on_deck|=hold|ready* =for ATTACK|later+ STOP": (
        "3 holds 7"
    ),
    "=back|=on_deck|=hold ready? =for ATTACK|later+ STOP": "1 5",
    f"=leave {_MINE} {_LIST} =on_deck|=at? =home|=port STOP": "3 holds 6",
    f"=leave {_MINE} {_LIST} =on_deck|alone": "3 holds",
    "=no =to? =move|=activate|fly|do =anything? STOP": "no move 5",
    "but|=and =no =move STOP": ", 2 3 4",
    "=hold =,|=and =no =move|=no_attack|ATTACK STOP": "1 5",
    # Forming.
    "OWN =and|=with =all =them? escorts": "1 and escorts",
    "=form =group =at HEX without|=except OWN": "1 2 ships 3 4 except 6",
    "=group|=form =:? =all =at HEX": "1 3 ships 4 5",
    "OWN and_her|=and|=with =them? NUMBER escorts|consorts": "1 and 4 ships",
    "=form =group =with|=from? =own? OWN =and OWN groups|stacks": "form 5 group then form 7 group",
    f"make|designate|turn|group {_MINE} {_LIST} a|an|one|into|as =group STOP": "form 3 6",
    f"split|divide|break_up {_MINE} =group =:": "",
}


def in_plain_words(found: list[Token], state: FleetState, side: str) -> Shape:
    shape = Shape(found, state, side)
    for pattern, plain in _SAYINGS.items():
        shape.rewrite(pattern, plain)
    return shape
