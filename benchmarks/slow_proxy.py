"""A link on loopback that is far away and narrow. Its connections share one wire each way, as a phone's do."""

import asyncio
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress

PACKET = 1460


class Wire:
    def __init__(self, delay: float, bits_a_second: int) -> None:
        self.delay, self.bits_a_second = delay, bits_a_second
        self.free_at = 0.0

    async def carry(self, source: asyncio.StreamReader, sink: asyncio.StreamWriter) -> None:
        loop = asyncio.get_running_loop()
        with suppress(OSError):
            while packet := await source.read(PACKET):
                self.free_at = max(self.free_at, loop.time()) + len(packet) * 8 / self.bits_a_second
                loop.call_at(
                    self.free_at + self.delay, lambda data: sink.is_closing() or sink.write(data), packet
                )
                # The next is queued a little early, so that a late wake-up does not leave the wire idle.
                await asyncio.sleep(self.free_at - loop.time() - 0.01)
        await asyncio.sleep(self.delay + 0.02)
        sink.close()


@contextmanager
def slow_proxy(port: int, round_trip: float, bits_a_second: int) -> Iterator[str]:
    """Yields its address. A new connection costs a round trip, as TCP's handshake does."""
    up, down = Wire(round_trip / 2, bits_a_second), Wire(round_trip / 2, bits_a_second)

    async def connect(from_client: asyncio.StreamReader, to_client: asyncio.StreamWriter) -> None:
        with suppress(asyncio.CancelledError):
            await asyncio.sleep(round_trip)
            from_server, to_server = await asyncio.open_connection("127.0.0.1", port)
            await asyncio.gather(up.carry(from_client, to_server), down.carry(from_server, to_client))

    with asyncio.Runner(loop_factory=asyncio.new_event_loop) as runner:
        loop = runner.get_loop()
        listener = runner.run(asyncio.start_server(connect, "127.0.0.1", 0))
        thread = threading.Thread(target=loop.run_forever)
        thread.start()
        try:
            yield f"http://127.0.0.1:{listener.sockets[0].getsockname()[1]}"
        finally:
            loop.call_soon_threadsafe(loop.stop)
            thread.join()
            listener.close()
