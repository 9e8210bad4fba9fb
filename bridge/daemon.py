"""The daemon: the socket and the playground, on both loopback addresses and no others."""

import asyncio
import errno
import gc
import secrets
import socket
import webbrowser
from collections.abc import Sequence
from importlib.metadata import version

from aiohttp import WSCloseCode, web
from aiohttp.typedefs import Handler

from layoutsmith.bridge import home, playground, styles
from layoutsmith.bridge.connection import Connection
from layoutsmith.bridge.engine import Engine
from layoutsmith.bridge.jobs import Jobs
from layoutsmith.bridge.protocol import Options, Ready
from layoutsmith.bridge.ration import rationed
from layoutsmith.core import limits
from layoutsmith.core.errors import Refusal
from layoutsmith.fixtures import sample


def serve(engine: Engine, ports: Sequence[int], open_browser: bool) -> None:
    listeners = _listen(ports)
    port = listeners[0].getsockname()[1]
    engine.answer(sample("phone"), Options())  # The first run is slow; let it not be the designer's.
    gc.freeze()  # Else each full collection walks all of torch, and stalls a request.
    home.remember_port(port)
    manifest, address = home.write_plugin(), f"http://localhost:{port}/"

    def announce(_: str) -> None:
        print(f"Layoutsmith is ready on {engine.device.type}. Ctrl-C stops it.\n  Playground: {address}")
        print(f"  In Figma's desktop app, Plugins > Development > Import plugin from manifest: {manifest}", flush=True)
        if open_browser:
            asyncio.get_event_loop().run_in_executor(None, webbrowser.open, address)

    app = application(engine, home.pairing()["token"], port)
    web.run_app(app, sock=listeners, print=announce, access_log=None, shutdown_timeout=2)


def application(engine: Engine, token: str, port: int) -> web.Application:
    jobs, sockets = Jobs(engine), set[web.WebSocketResponse]()
    ready = Ready(
        version=version("layoutsmith"),
        device=engine.device.type,
        models=["vlc", "vlc-dual", "sequencer", "typesetter", "colay", "composer"],
    )
    # The playground gets a token of its own, good for this run, so that the stored one is never served.
    playground_token = secrets.token_urlsafe(32)
    hosts = {f"{name}:{port}" for name in ("localhost", "127.0.0.1", "[::1]")}

    @web.middleware
    async def guard(request: web.Request, handler: Handler) -> web.StreamResponse:
        # Another site can point its own name at 127.0.0.1, and would then be allowed to read our replies.
        if request.host.lower() not in hosts:
            raise web.HTTPForbidden(text=f"Open http://localhost:{port}/ instead.")
        return await handler(request)

    async def connect(request: web.Request) -> web.WebSocketResponse:
        # Messages somewhat over the limit are let in, so that they can be refused in words.
        socket = web.WebSocketResponse(max_msg_size=2 * limits.MESSAGE_BYTES, compress=False)
        await socket.prepare(request)
        sockets.add(socket)
        connection, news = Connection(socket, jobs), {"styles": styles.names(), "device": engine.device.type}
        try:
            assert request.transport
            with rationed(request.transport):
                if not await connection.greet((token, playground_token), ready.model_copy(update=news)):
                    await socket.close()
                    return socket
            await connection.serve()
        finally:
            sockets.discard(socket)
            await socket.close()
        return socket

    async def health(_: web.Request) -> web.Response:
        return web.json_response(
            {"name": "layoutsmith", **ready.model_dump(exclude={"type", "styles"}), "device": engine.device.type}
        )

    async def hang_up(_: web.Application) -> None:
        await asyncio.gather(*(socket.close(code=WSCloseCode.GOING_AWAY) for socket in list(sockets)))

    app = web.Application(middlewares=[guard], client_max_size=limits.MESSAGE_BYTES)
    app.add_routes([web.get("/v1", connect), web.get("/health", health), *playground.routes(playground_token, port)])
    app.on_shutdown.append(hang_up)
    return app


def _listen(ports: Sequence[int]) -> list[socket.socket]:
    """Sockets on the first port that is free on both addresses, since `localhost` may resolve to either."""
    for port in ports:
        listeners: list[socket.socket] = []
        try:
            listeners.append(socket.create_server(("127.0.0.1", port)))
            listeners.append(socket.create_server(("::1", listeners[0].getsockname()[1]), family=socket.AF_INET6))
        except OSError as error:
            if not listeners or error.errno not in (errno.EADDRNOTAVAIL, errno.EAFNOSUPPORT):  # else: no IPv6 here
                for listener in listeners:
                    listener.close()
                continue
        return listeners
    raise Refusal("port_in_use", f"Cannot listen on port {', '.join(map(str, ports))}. Choose another with --port.")
