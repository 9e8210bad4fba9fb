"""Jobs: run one at a time on a worker thread, so that the event loop stays free to stream and to cancel."""

import asyncio
import gc
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from layoutsmith.bridge.engine import Engine
from layoutsmith.bridge.protocol import Cancelled, Failure, Preview, Progress, Result, Suggest, Survey, Wanted
from layoutsmith.core.errors import Refusal, as_refusal

MOST_WAITING = 32


class _Stopped(Exception):
    pass


class Jobs:
    def __init__(self, engine: Engine) -> None:
        self.engine, self.waiting = engine, 0
        self.worker = ThreadPoolExecutor(1, "layoutsmith")
        # On a thread of its own, so that Arrange need not wait. A failure here is met again by the job that it affects.
        ThreadPoolExecutor(1, "layoutsmith-loading").submit(engine.warm_up).add_done_callback(lambda _: gc.freeze())

    async def run(
        self, request: Suggest, stop: threading.Event, on_preview: Callable[[Preview], None]
    ) -> Wanted | Result | Cancelled | Failure:
        """The job's last message. `on_preview` is called on the event loop."""
        if self.waiting >= MOST_WAITING:
            return Failure.of(Refusal("busy", f"{MOST_WAITING} requests are waiting. Try again shortly."), request.id)
        loop = asyncio.get_running_loop()

        def checkpoint() -> None:
            if stop.is_set():
                raise _Stopped

        def preview(progress: Progress) -> None:
            loop.call_soon_threadsafe(on_preview, Preview(id=request.id, **dict(progress)))

        def work() -> Wanted | Result:
            checkpoint()
            if isinstance(request, Survey):
                return Wanted(id=request.id, **dict(self.engine.survey(request.snapshot, request)))
            reply = self.engine.answer(request.snapshot, request, preview, checkpoint).reply(thumbnails=True)
            return Result(id=request.id, **dict(reply))

        self.waiting += 1
        try:
            last = await loop.run_in_executor(self.worker, work)
            checkpoint()
            return last
        except _Stopped:
            return Cancelled(id=request.id)
        except Exception as error:
            return Failure.of(as_refusal(error), request.id)
        finally:
            self.waiting -= 1
