"""A relay on localhost between the browser and a server, which can be slow or cut."""

import asyncio
import threading
import time
from contextlib import suppress
from urllib.parse import urlsplit


class Network:
    def __init__(self, server_address, delay=0.0):
        """`delay` is in seconds, each way."""
        self.server_address, self.delay, self.is_cut, self._writers = (
            server_address,
            delay,
            False,
            [],
        )

    def __enter__(self):
        ready = threading.Event()
        self._thread = threading.Thread(target=asyncio.run, args=[self._serve(ready)])
        self._thread.start()
        ready.wait()
        return self

    def __exit__(self, *error):
        self.cut()
        self._loop.call_soon_threadsafe(self._done.set)
        self._thread.join()

    def cut(self):
        self.is_cut = True
        for writer in self._writers:
            self._loop.call_soon_threadsafe(writer.transport.abort)

    def mend(self):
        self.is_cut = False

    async def _serve(self, ready):
        self._loop, self._done = asyncio.get_running_loop(), asyncio.Event()
        relay = await asyncio.start_server(self._connect, "127.0.0.1", 0)
        self.address = f"http://localhost:{relay.sockets[0].getsockname()[1]}"
        ready.set()
        await self._done.wait()
        relay.close()

    async def _connect(self, from_browser, to_browser):
        with suppress(OSError, asyncio.CancelledError):
            if not self.is_cut:
                port = urlsplit(self.server_address).port
                from_server, to_server = await asyncio.open_connection("localhost", port)
                self._writers += [to_browser, to_server]
                up, down = self._pass(from_browser, to_server), self._pass(from_server, to_browser)
                await asyncio.gather(up, down)
        to_browser.transport.abort()

    async def _pass(self, reader, writer):
        on_the_way = asyncio.Queue()

        async def receive():
            with suppress(OSError):
                while chunk := await reader.read(2**20):
                    on_the_way.put_nowait((time.monotonic() + self.delay, chunk))
            on_the_way.put_nowait((0, b""))

        receiving = asyncio.create_task(receive())
        while (packet := await on_the_way.get())[1] and not writer.is_closing():
            await asyncio.sleep(packet[0] - time.monotonic())
            writer.write(packet[1])
        writer.close()
        await receiving
