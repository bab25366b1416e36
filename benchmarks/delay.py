"""A loopback proxy that adds network delay. Chromium's own throttling is left to the CPU."""

import asyncio
import threading
from contextlib import contextmanager, suppress
from urllib.parse import urlsplit

from benchmarks.serving import free_port


@contextmanager
def delayed(url, round_trip):
    """Yields an address for the same server, `round_trip` seconds further away."""
    loop, port = asyncio.new_event_loop(), free_port()

    async def pipe(reader, writer):
        with suppress(ConnectionError):
            while data := await reader.read(2**16):
                loop.call_later(
                    round_trip / 2, lambda d=data: writer.is_closing() or writer.write(d)
                )
        loop.call_later(round_trip, writer.close)

    async def connect(reader, writer):
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", urlsplit(url).port)
        await asyncio.gather(pipe(reader, far_writer), pipe(far_reader, writer))

    # In a thread of its own, since Playwright runs this thread's loop.
    threading.Thread(target=loop.run_forever, daemon=True).start()
    starting = asyncio.start_server(connect, "127.0.0.1", port)
    server = asyncio.run_coroutine_threadsafe(starting, loop).result()
    try:
        yield f"http://127.0.0.1:{port}/"
    finally:
        loop.call_soon_threadsafe(server.close)
