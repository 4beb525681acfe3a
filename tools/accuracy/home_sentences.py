"""Sentences for home_assistant.py: drawn from the templates for invented homes, and with ordinary noise.

The names and the noise are model-written, apart from the material that training uses.
"""

import re
from collections.abc import Iterable
from random import Random
from typing import Any, NamedTuple

from hassil.expression import Alternative, Expression, Group, ListReference, Permutation, RuleReference, TextChunk
from hassil.intents import Intents, RangeSlotList, TextSlotList

from pyrnnlu.languages.spelling import spellings

AREAS = "Snug|Boot Room|Loft|Music Room|Scullery|Back Hall|Studio|Veranda|Craft Room|Theo's Bedroom|Carport|Galley"
FLOORS = "Garden Level|Upper Deck|Fourth Floor|Cellar|Penthouse|Middle Floor"
DEVICES = {
    "binary_sensor": "Porch Motion|Sump Float|Gate Contact|Pantry Window|Phone",
    "button": "Ring Gong|Restart Modem|Dispense Treat",
    "climate": "Tado|Loft Thermostat|Wall Heater|Climate Control",
    "cover": "Roman Shade|Carport Door|Velux|Right Drape|Loft Blinds",
    "fan": "Pedestal Fan|Snug Fan|Air Mover|Bath Vent",
    "input_boolean": "Party Mode|Cleaner Visiting|Frost Guard",
    "input_button": "Cat Brushed|Filter Changed|Tea Break",
    "lawn_mower": "Goatee|Luba|Orchard Mower",
    "light": "Arc Lamp|Piano Light|Globe|Studio Lamp|Track Lighting|Lava Lamp|Spot 4",
    "lock": "Stable Door|Yale|Boathouse Lock|French Doors",
    "media_player": "Jukebox|Studio TV|Boombox|Shield|Shelf Speaker",
    "person": "Ingrid|Kwame|Aunt Rita|Theo|Lucia Marsh",
    "scene": "Twilight|Board Games|Breakfast|Deep Blue",
    "script": "Close Up Shop|Nap Time|Walk The Dog|Stealth",
    "sensor": "Tank Level|Loft Humidity|Grid Import|UV Index",
    "switch": "Waffle Iron|Pond Pump|Bug Zapper|Heated Mirror|Relay 7",
    "todo": "Camping List|Allotment|Party Supplies|Films",
    "vacuum": "Neato|Crumbs|Floor Bot|Loft Vacuum",
    "valve": "Orchard Water|Mains Tap|Soaker Line",
    "weather": "Lisbon|Seattle|The Cottage|Buenos Aires",
}
FREE_TEXT = {
    "message": "supper is on the table|the taxi has arrived|we leave in ten minutes|come downstairs",
    "search_query": "Miles Davis|rainy day jazz|the four seasons|Abbey Road|bird song|Dancing Queen",
    "zone": "school|the gym|work|home|the marina",
    "timer_name": "rice|sourdough|soft eggs|parking|tea",
    "timer_command": "turn off the lights|open the blinds|pause the music|lock the stable door",
    "item": "oat milk|lemons|call the plumber|tin foil|renew passport|olive oil",
}


class Noise(NamedTuple):
    openers: str
    closers: str
    fillers: str
    dropped: tuple[str, ...]
    misheard: dict[str, str]


NOISE = {
    "en": Noise(
        "please|could you please|can you|would you kindly|hey|okay|so|right|be a dear and|quickly|excuse me|well",
        "please|thanks|thank you|for me|now|cheers|if you would|right away|for me please|thanks a lot",
        "um|uh|er|like|you know|hmm|erm",
        ("the", "a", "an", "my", "is", "are", "to", "for", "of"),
        {"the": "a|they|then", "to": "too|two", "for": "four|far", "in": "inn|an", "a": "uh|the", "my": "me"}
        | {"is": "as|his", "are": "our", "off": "of", "an": "and", "by": "buy", "what's": "watts"},
    ),
    "de": Noise(
        "bitte|kannst du bitte|hey|okay|also|so|sei so gut und|schnell|entschuldigung|na",
        "bitte|danke|danke schön|für mich|jetzt|sofort|vielen dank",
        "äh|ähm|hm|halt|mal|also",
        ("der", "die", "das", "den", "dem", "ist", "sind", "einen", "mein"),
        {"das": "dass", "den": "denn|dem", "dem": "den", "im": "ihm|in", "ist": "isst", "einen": "ein", "sind": "sinn"},
    ),
}
# Never extend the language data from these: they show how it does on noise that it was not written for.
HELD_OUT_NOISE = {
    "en": NOISE["en"]._replace(
        openers="alright|go ahead and|i need you to|yeah|oh|listen|do me a favour and|if possible|just",
        closers="if you can|thanks mate|will you|okay|ta|when you can|real quick|if you don't mind",
        fillers="ah|mm|uhh|i mean|kind of|eh",
        misheard={"the": "de|that", "to": "do", "for": "fore|from", "in": "and|into", "is": "it's", "my": "by"}
        | {"on": "an"},
    ),
    "de": NOISE["de"]._replace(
        openers="hallo|ach|ja|könntest du|hör mal|du|gut|sei so lieb und|würdest du bitte",
        closers="dankeschön|wenn es geht|ja|gleich|bitte schön|danke dir|okay",
        fillers="öh|ehm|eben|doch|quasi|mh",
        misheard={"das": "was|des", "die": "wie", "der": "er", "im": "am", "ist": "is", "den": "wenn"},
    ),
}


def pick(options: str, random: Random) -> str:
    return random.choice(options.split("|"))


def invent_home(random: Random) -> dict[str, Any]:
    return {
        "entities": [
            {"name": name, "domain": domain}
            for domain, names in DEVICES.items()
            for name in random.sample(names.split("|"), 2)
        ],
        "areas": [{"name": name} for name in random.sample(AREAS.split("|"), 5)],
        "floors": [{"name": name} for name in random.sample(FLOORS.split("|"), 2)],
    }


def draw_sentence(intents: Intents, home: dict[str, Any], random: Random, spelled: float = 0) -> str:
    """Each block of templates is as likely as any other. A share of the numbers is `spelled` in words."""
    block = random.choice([block for intent in intents.intents.values() for block in intent.data])
    rules, lists = intents.expansion_rules | block.expansion_rules, intents.slot_lists | block.slot_lists
    domains = block.requires_context.get("domain", DEVICES)
    things = {"area": home["areas"], "floor": home["floors"]}
    things["name"] = [device for device in home["entities"] if device["domain"] in domains]

    def say_number(first: int, last: int, step: int) -> str:
        number = random.randrange(first, last + 1, step)
        words = spellings(intents.language.partition("-")[0], number) if spelled and random.random() < spelled else []
        return [*words, str(number)][0]

    def say_value(name: str) -> str:
        if name in things:
            return random.choice(things[name] or home["entities"])["name"].lower()
        values = lists[name]
        if isinstance(values, TextSlotList):
            return say(random.choice(values.values).text_in)
        if isinstance(values, RangeSlotList):
            return say_number(values.start, values.stop, values.step)
        return pick(FREE_TEXT.get(name, FREE_TEXT["item"]), random)

    def say(part: Expression) -> str:
        match part:
            case TextChunk():
                return part.text
            case Alternative():
                return say(random.choice(part.items))
            case Permutation():
                return " ".join(map(say, random.sample(part.items, len(part.items))))
            case Group():
                return "".join(map(say, part.items))
            case RuleReference():
                return say(rules[part.rule_name].expression)
        assert isinstance(part, ListReference)
        bounds = part.get_inline_range()
        return say_number(*bounds) if bounds else say_value(part.list_name)

    return " ".join(say(random.choice(block.sentences).expression).split())


def add_noise(text: str, values: Iterable[object], random: Random, noise: Noise) -> str:
    """One change, or two, that leave the meaning. Names and free text, which are among `values`, stay whole."""
    wholes = sorted((re.escape(value) for value in values if isinstance(value, str) and len(value) > 3), key=len)
    words = re.findall("|".join([*(rf"{whole}\S*" for whole in wholes[::-1]), r"\S+"]), text.rstrip("?.!"), re.I)
    droppable = [at for at, word in enumerate(words) if word.lower() in noise.dropped]
    mishearable = [at for at, word in enumerate(words) if word.lower() in noise.misheard]
    kinds = ["opener", "closer", "filler", *["small word"] * bool(droppable or mishearable)]
    chosen = random.sample(kinds, random.choice((1, 1, 2)))
    if "small word" in chosen:
        if mishearable and (not droppable or random.random() < 0.5):
            at = random.choice(mishearable)
            words[at] = pick(noise.misheard[words[at].lower()], random)
        else:
            del words[random.choice(droppable)]
    if "filler" in chosen:
        words.insert(random.randrange(len(words)), pick(noise.fillers, random))
    if "opener" in chosen:
        words.insert(0, pick(noise.openers, random))
    if "closer" in chosen:
        words.append(pick(noise.closers, random))
    return " ".join(words)
