"""One client's events, within limits of size and time."""

from __future__ import annotations

import asyncio
import io
import logging
from typing import Any, cast

from wyoming.error import Error as ErrorEvent
from wyoming.event import Event, async_read_event, write_event
from wyoming.ping import Pong

from pyrnnlu.serve.service import Service

MAX_EVENT_BYTES = 64 << 10  # each of an event's header, data and payload
STALL_SECONDS = 10.0  # to send the rest of an event, or to take an answer
IDLE_SECONDS = 300.0  # between events

log = logging.getLogger(__name__)


class BadEvent(Exception):
    """The message is fixed text, fit for the log."""


class _BoundedReader:
    """What wyoming's reader needs of a stream, for an event whose first byte has come."""

    def __init__(self, reader: asyncio.StreamReader, first: bytes) -> None:
        self._reader, self._first = reader, first

    async def readline(self) -> bytes:
        return self._first if self._first == b"\n" else self._first + await self._reader.readuntil()

    async def readexactly(self, size: int) -> bytes:
        if size > MAX_EVENT_BYTES:
            raise asyncio.LimitOverrunError("", 0)
        return await self._reader.readexactly(size)


class Connection:
    def __init__(self, service: Service, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self._service, self._reader, self._writer = service, reader, writer
        writer.transport.set_write_buffer_limits(0)  # so that once drained, closing at once loses no answer
        self._loop = asyncio.get_running_loop()
        self.last_heard = self._loop.time()
        self._streamed: str | None = None  # the latest revision of a transcript that has no answer yet
        self._stream_context: dict[str, Any] = {}

    def abort(self) -> None:
        self._writer.transport.abort()

    async def run(self) -> None:
        try:
            try:
                while event := await self._read():
                    await self._write(self._answer(event))
                    await asyncio.sleep(0)  # or a client with a full buffer would keep the others waiting
            except BadEvent as error:
                log.debug("closing a connection: %s", error)
                await self._write([ErrorEvent(str(error), "bad-event").event()])
        except OSError:  # gone, idle or not reading; TimeoutError is one of these
            pass
        finally:
            self.abort()

    async def _read(self) -> Event | None:
        async with asyncio.timeout(IDLE_SECONDS):
            if not (first := await self._reader.read(1)):
                return None
        try:
            async with asyncio.timeout(STALL_SECONDS):
                event = await async_read_event(cast(asyncio.StreamReader, _BoundedReader(self._reader, first)))
        except TimeoutError:
            raise BadEvent("the event was not sent in time") from None
        except asyncio.LimitOverrunError:
            raise BadEvent(f"the event has more than {MAX_EVENT_BYTES} bytes") from None
        except (EOFError, AttributeError, KeyError, TypeError, RecursionError):  # wyoming trusts the JSON's shape
            event = None
        if event is None or not isinstance(event.type, str) or not isinstance(event.data, dict | None):
            raise BadEvent("the event is malformed")
        self.last_heard = self._loop.time()
        return event

    async def _write(self, events: list[Event]) -> None:
        answer = io.BytesIO()  # one packet, where wyoming's asynchronous writer would send two an event
        for event in events:
            write_event(event, answer)
        self._writer.write(answer.getvalue())
        if self._writer.transport.get_write_buffer_size() or self._writer.is_closing():
            async with asyncio.timeout(STALL_SECONDS):
                await self._writer.drain()

    def _answer(self, event: Event) -> list[Event]:
        data = event.data or {}
        match event.type:
            case "describe":
                return [self._service.describe()]
            case "ping":
                return [
                    Pong(text if isinstance(text := data.get("text"), str) and text.isprintable() else None).event()
                ]
            case "recognize":
                return self._service.answer(_text(data), _context(data))
            case "transcript-start":
                self._streamed, self._stream_context = "", _context(data)
            case "transcript-chunk":
                self._streamed = _text(data)
            case "transcript":  # it comes before the stop of a stream, if at all
                return self._finish(_text(data), _context(data))
            case "transcript-stop" if self._streamed is not None:
                return self._finish(self._streamed, {})
        return []  # the protocol has other events dropped

    def _finish(self, text: str, context: dict[str, Any]) -> list[Event]:
        context, self._streamed, self._stream_context = self._stream_context | context, None, {}
        return self._service.answer(text, context)


def _text(data: dict[str, Any]) -> str:
    if not isinstance(text := data.get("text"), str):
        raise BadEvent("the event has no text")
    return text


def _context(data: dict[str, Any]) -> dict[str, Any]:
    if not isinstance(context := data.get("context") or {}, dict):
        raise BadEvent("the event's context is not an object")
    return context
