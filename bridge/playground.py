"""The playground's pages, its samples, and the files that are dropped on it."""

import asyncio
import io
import secrets
from importlib.resources import files as package
from pathlib import PurePath
from typing import Any

from aiohttp import web

from layoutsmith.bridge import home
from layoutsmith.bridge.figma import files
from layoutsmith.core import limits
from layoutsmith.core.errors import Refusal
from layoutsmith.fixtures import sample

SAMPLES = ("phone", "web", "poster", "plans", "empty", "kit")
PAGES = {"/": ("playground.html", "text/html"), "/playground.js": ("playground.js", "text/javascript")}
HEADERS = {"X-Frame-Options": "DENY", "X-Content-Type-Options": "nosniff", "Cache-Control": "no-store"}
MOST_FRAMES = 100


def routes(token: str, port: int) -> list[web.RouteDef]:
    async def page(request: web.Request) -> web.Response:
        name, kind = PAGES[request.path]
        body = (package("layoutsmith.plugin") / name).read_bytes()
        return web.Response(body=body, content_type=kind, charset="utf-8", headers=HEADERS)

    async def setup(request: web.Request) -> web.Response:
        if request.headers.get("Sec-Fetch-Site") != "same-origin" or "Origin" in request.headers:
            raise web.HTTPForbidden(text="Only the playground may read this.")
        about = {"token": token, "plugin": home.plugin_files(token, [port]), "samples": list(map(sample, SAMPLES))}
        return web.json_response(about, headers=HEADERS)

    async def frames(request: web.Request) -> web.Response:
        if not secrets.compare_digest(request.headers.get("X-Token", "").encode(errors="replace"), token.encode()):
            raise web.HTTPForbidden(text="Only the playground may ask this.")
        try:
            found = await asyncio.to_thread(_snapshots, await request.read(), PurePath(request.query.get("name", "")))
        except web.HTTPRequestEntityTooLarge as error:
            raise web.HTTPBadRequest(text=f"The file is over {limits.MESSAGE_BYTES >> 20} MiB. Gzip it.") from error
        except Refusal as refusal:
            raise web.HTTPBadRequest(text=refusal.message, headers=HEADERS) from refusal
        return web.json_response(found, headers=HEADERS)

    return [*(web.get(path, page) for path in PAGES), web.get("/playground.json", setup), web.post("/frames", frames)]


def _snapshots(data: bytes, name: PurePath) -> list[dict[str, Any]]:
    document = files.parse(io.BytesIO(data), name)
    if not 0 < len(frames := files.top_frames(document)) <= MOST_FRAMES:
        raise Refusal("bad_file", f"{name} has {len(frames)} frames. The playground opens 1 to {MOST_FRAMES}.")
    snapshots = [document] if "frame" in document else [{"frame": frame} for frame in frames]
    for snapshot in snapshots:
        files.select(snapshot)
    return snapshots
