"""Listening, on TCP or a Unix socket."""

from __future__ import annotations

import asyncio
import contextlib
import ipaddress
import os
import socket
from collections.abc import AsyncIterator
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

from pyrnnlu.errors import Error
from pyrnnlu.serve.connection import MAX_EVENT_BYTES, Connection
from pyrnnlu.serve.service import Service

MAX_CONNECTIONS = 512
BACKLOG = 128  # with the connections, well under the usual limit of 1,024 open files


class Address(NamedTuple):
    host: str  # or the path of a Unix socket
    port: int | None = None

    @classmethod
    def from_uri(cls, uri: str) -> Address:
        parts = urlsplit(uri)
        if parts.scheme == "unix" and (path := parts.netloc + parts.path):
            return cls(path)
        if parts.scheme == "tcp" and parts.hostname and parts.port is not None:
            return cls(parts.hostname, parts.port)
        raise ValueError("expected tcp://HOST:PORT or unix://PATH")

    @property
    def is_local(self) -> bool:
        with contextlib.suppress(ValueError):
            return self.port is None or self.host == "localhost" or ipaddress.ip_address(self.host).is_loopback
        return False

    def __str__(self) -> str:
        if self.port is None:
            return f"unix://{self.host}"
        return f"tcp://[{self.host}]:{self.port}" if ":" in self.host else f"tcp://{self.host}:{self.port}"


@contextlib.asynccontextmanager
async def listening(service: Service, address: Address) -> AsyncIterator[Address]:
    """Serves while it is entered, and gives the address as bound."""
    connections: set[Connection] = set()

    async def accept(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        if len(connections) >= MAX_CONNECTIONS:  # refusing the newcomer would let idle clients lock everyone out
            quietest = min(connections, key=lambda each: each.last_heard)
            connections.remove(quietest)
            quietest.abort()
        connections.add(connection := Connection(service, reader, writer))
        try:
            await connection.run()
        finally:
            connections.discard(connection)

    try:
        if address.port is None:
            _check_unused(address)
            server = await asyncio.start_unix_server(accept, address.host, limit=MAX_EVENT_BYTES, backlog=BACKLOG)
        else:
            server = await asyncio.start_server(accept, *address, limit=MAX_EVENT_BYTES, backlog=BACKLOG)
            address = Address(*server.sockets[0].getsockname()[:2])
    except OSError as error:
        cause = os.strerror(error.errno) if error.errno and error.errno > 0 else error
        raise Error(f"cannot listen on {address}: {cause}") from None
    watcher = asyncio.create_task(service.loader.watch())
    try:
        yield address
    finally:
        watcher.cancel()
        server.close()
        if address.port is None:
            Path(address.host).unlink(missing_ok=True)
        for connection in connections:
            connection.abort()
        while connections:
            await asyncio.sleep(0)


def _check_unused(address: Address) -> None:
    """asyncio would take the path from a running server as readily as from a dead one."""
    with socket.socket(socket.AF_UNIX) as probe:
        if probe.connect_ex(address.host) == 0:
            raise Error(f"cannot listen on {address}: another server does")


async def announce(address: Address) -> object:
    """Tells the local network of the service, for as long as the result is kept."""
    from wyoming.zeroconf import HomeAssistantZeroconf

    if ":" in address.host:
        raise Error("zeroconf needs an IPv4 address")
    name = f"pyrnnlu-{socket.gethostname().partition('.')[0][:40]}-{address.port}"
    host = None if ipaddress.ip_address(address.host).is_unspecified else address.host
    announcer = HomeAssistantZeroconf(port=address.port or 0, name=name, host=host)
    await announcer.register_server()
    return announcer
