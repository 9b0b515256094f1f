"""The parts that patterns share. They are written in official words, which the first table has put in."""

from typing import Final

PARTS: Final = {
    # Where a clause begins and ends.
    "Opening": "<^|,|.|:|;|¶|・|[|->|and|then|may|[counter]|[act]|[cost]|or",
    "Pause": "(END / &(,|:|;|¶|・|]|->|and|then|if|unless|@limit|instead / or !less|more / CLOSE / OPEN))",
    "Count": "(NUMBER / a)",
    "Stat": "power|critical|defense",
    "Bonus": "(Stat SIGNED)",
    "Gift": "(Bonus / !([counter]|[act]|[cost]|[set]) KEYWORD)",
    "Bound": "(NUMBER (or less|more)? / less|more than NUMBER)",
    "Whose": "(your opponent's / your !opponent / their)",
    "Zone": "(field|hand|deck|gauge|center|left|right / drop zone)",
    "Pile": "(hand|deck|gauge / drop zone)",
    "Place": "(in|on|from (Whose / the) Zone (or Whose? Zone)? / from among them / in|from this card's soul)",
    "Type": "monster~|card~|item~|spell~|impact~",
    "Head": "(ATTRIBUTE (or? ATTRIBUTE)? Type? card~? / impact monster~ / Type card~? (or a? Type)? / QUOTE)",
    "Quantity": "(up to NUMBER of? / NUMBER or more|less / any number of / all of? the? / (NUMBER / each|another) of"
    " / NUMBER / a|another|each|every|no|the)",
    "Adjective": "(Whose / size Bound / other|rested|standing|attacking|random|different|equipped|buddy / non WORD)",
    "Detail": "(with (size|power|critical|defense of? Bound / Bound size|power|critical|defense (or less|more)?"
    " / QUOTE in its card name / KEYWORD / different card? names) / in battle / other than this card)",
    "Kind": "(Adjective* Head Detail*)",
    "Thing": "(Quantity? Kind Place? Detail*)",
    "Known": "(this card / it|them / that|those Type / the rest)",
    "Top": "(the top NUMBER? card~ of (Whose / the) deck)",
    "Cards": "(Top / Known Place? / Thing)",
    "Fighter": "(your opponent / you|they / each fighter)",
    "Verb": "draw|put|destroy|deal|gain|discard|rest|stand|return|call|search|look|choose|pay|nullify|reveal|shuffle"
    "|equip|give|move|lose|take|reduce|change",
    "Effect": "(you? may? Verb / your opponent|opponent's / each fighter / for this / Cards get~ / if)",
    # What is given up, and so can be the price of what follows.
    "Payment": "(pay Count gauge|life (and Count gauge|life)? / discard (Cards / your hand) / rest (this card / Thing)"
    " / put (Cards / Count soul~ from this card) into (your|the) drop zone / return this card to your hand)",
    "Price": "(Payment (,? and? Payment)*)",
    "Limit": "(@limit NUMBER WORD NAME?)",
    "Duration": "(for this turn|battle / until the end of your opponent's next turn)",
    "Trigger": "(when / at the start|end of)",
    "Play": "cast|call|equip|use|play|activate",
    "Played": "cast|called|equipped|used|played|activated",
}
