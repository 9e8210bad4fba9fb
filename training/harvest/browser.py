"""Renders each page at several widths. A page gets its own files and the CDN stand-ins, and no network."""

import asyncio
import hashlib
import json
import re
import shutil
from pathlib import Path
from urllib.parse import quote, unquote, urlsplit

from playwright.async_api import Browser, BrowserContext, Error, Route, async_playwright

from layoutsmith.training.harvest.sources import Packages, Source, within
from layoutsmith.training.readers.web import HARVEST_VERSION

VIEWPORTS = {"desktop": (1440, 900), "laptop": (1200, 800), "tablet": (834, 1112), "phone": (390, 844)}
PATIENCE = 40
"""Seconds a page gets, since a script can hang it."""
ORIGIN = "http://site.invalid"
EXTRACT = Path(__file__).with_name("extract.js").read_text(encoding="utf-8")
STILL = """*, ::before, ::after { transition: none !important; animation-duration: 0s !important; animation-delay: 0s
!important } [data-aos], .wow { opacity: 1 !important; transform: none !important; visibility: visible !important }"""
OFFLINE = ["--host-resolver-rules=MAP * ~NOTFOUND", "--force-webrtc-ip-handling-policy=disable_non_proxied_udp"]


def harvest(sources: list[Source], packages: Packages, out: Path, workers: int = 2) -> int:
    """Write a JSON file for each page not yet in `out`, and a picture for each width. Returns how many failed."""
    out.mkdir(parents=True, exist_ok=True)
    pending = iter([source for source in sources if not _stem(source, out).with_suffix(".json").exists()])

    async def work(browser: Browser) -> int:
        failures = 0
        for source in pending:
            context = await browser.new_context(offline=True, service_workers="block", accept_downloads=False)
            try:
                await asyncio.wait_for(_render(context, source, packages, _stem(source, out)), PATIENCE)
            except (Error, TimeoutError) as error:
                failures += 1
                print(f"Skipped {source.name}/{source.page}: {type(error).__name__}", flush=True)
            await context.close()
        return failures

    async def run() -> int:
        async with async_playwright() as playwright:
            browser = await playwright.chromium.launch(executable_path=shutil.which("chromium"), args=OFFLINE)
            return sum(await asyncio.gather(*(work(browser) for _ in range(workers))))

    return asyncio.run(run())


def _stem(source: Source, out: Path) -> Path:
    return out / hashlib.sha256(f"{source.name}/{source.page}".encode()).hexdigest()[:16]


async def _render(context: BrowserContext, source: Source, packages: Packages, stem: Path) -> None:
    async def serve(route: Route) -> None:
        url = route.request.url
        own = within(source.root, unquote(urlsplit(url).path)) if url.startswith(f"{ORIGIN}/") else None
        if (file := own or packages.stand_in(url)) is None:
            await route.abort()
        elif file.suffix == ".html":
            html = re.sub(rb'\s(integrity="[^"]*"|loading="lazy")', b"", file.read_bytes())
            await route.fulfill(body=html, content_type="text/html; charset=utf-8")
        else:
            await route.fulfill(path=file, headers={"Access-Control-Allow-Origin": "*"})

    await context.route("**/*", serve)
    await context.route_web_socket("**/*", lambda socket: socket.close())
    page = await context.new_page()
    views: list[object] = []
    for viewport, (width, height) in VIEWPORTS.items():
        await page.set_viewport_size({"width": width, "height": height})
        if not views:
            await page.goto(f"{ORIGIN}/{quote(source.page)}")
            await page.add_style_tag(content=STILL)
        await page.evaluate("document.fonts.ready.then(() => new Promise(done => setTimeout(done, 120)))")
        view = json.loads(await page.evaluate(f"JSON.stringify((\n{EXTRACT.rstrip().rstrip(';')})())"))
        pixels = stem.with_name(f"{stem.name}-{viewport}.jpg")
        clip = {"x": 0, "y": 0, "width": width, "height": view["page_h"]}
        await page.screenshot(path=pixels, full_page=True, clip=clip, quality=80)  # type: ignore[arg-type]
        about = {"source": source.name, "family": source.family, "page": source.page, "viewport": viewport}
        views.append(about | {"w": width, "h": height, "pixels": pixels.name} | view)
    stem.with_suffix(".tmp").write_text(json.dumps({"version": HARVEST_VERSION, "views": views}), encoding="utf-8")
    stem.with_suffix(".tmp").replace(stem.with_suffix(".json"))
