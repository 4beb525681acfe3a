"""What the tests of homes and of the server share."""

import asyncio
import contextlib
from pathlib import Path

from wyoming.asr import Transcript
from wyoming.client import AsyncClient
from wyoming.intent import Intent

from pyrnnlu.serve.loader import Loader
from pyrnnlu.serve.server import Address, listening
from pyrnnlu.serve.service import Service

HOME = {
    "entities": [
        {"name": "Arc Lamp", "domain": "light", "aliases": ["big light"]},
        {"name": "Waffle Iron", "domain": "switch", "device_class": "outlet"},
        {"name": "Stable Door", "domain": "lock"},
    ],
    "areas": [{"name": "Snug", "aliases": ["back room"]}, {"name": "Loft"}],
    "floors": [{"name": "Garden Level"}],
}
REFUSED = None
TEMPLATES = Path(__file__).parent / "cases/home.yaml"


async def read_answer(client):
    """The intents as (name, values), or REFUSED."""
    events = [await client.read_event()]
    if events[0].type == "not-recognized":
        return REFUSED
    if events[0].type == "intents-start":
        events = []
        while (event := await client.read_event()).type != "intents-stop":
            events.append(event)
    return [
        (each.name, {entity.name: entity.value for entity in each.entities}) for each in map(Intent.from_event, events)
    ]


async def ask(address, text, **context):
    """As Home Assistant does."""
    async with AsyncClient.from_uri(str(address)) as client:
        await client.write_event(Transcript(text, context, "en").event())
        return await read_answer(client)


@contextlib.asynccontextmanager
async def serving(model, home=None, areas=None, address=None, **options):
    service = Service(Loader(str(model), home and str(home)), areas or {}, **options)
    async with asyncio.timeout(60), listening(service, address or Address("127.0.0.1", 0)) as bound:
        yield bound


def answers(model, *requests, **options):
    """Each request is a text, or a text and its context."""

    async def run():
        async with serving(model, **options) as address:
            pairs = [(each, {}) if isinstance(each, str) else each for each in requests]
            return [await ask(address, text, **context) for text, context in pairs]

    return asyncio.run(run())
