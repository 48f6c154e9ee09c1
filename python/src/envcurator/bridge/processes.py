"""Worker processes. Each open episode has its own, so it shares no generator and no interpreter lock."""

import json
import logging
import os
import signal
import threading
from collections.abc import Callable, Mapping
from contextlib import suppress
from multiprocessing import Pipe
from multiprocessing.connection import Connection
from multiprocessing.reduction import recv_handle, send_handle
from typing import Any

from .episode import BridgeError, Served
from .worker import Reply, work

logger = logging.getLogger("envcurator")

_SPARE_WORKERS = 16


def _fork(run: Callable[[], None]) -> int:
    if pid := os.fork():
        return pid
    try:
        run()
    finally:
        os._exit(0)


def _kill(pid: int) -> None:
    os.kill(pid, signal.SIGKILL)
    os.waitpid(pid, 0)


def _make_workers(control: Connection, environments: Mapping[str, Served]) -> None:
    """Has no threads, so it can fork safely, and a user's functions reach the workers without being pickled."""
    # It must outlive the server, to end the workers that hang.
    for stop in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(stop, signal.SIG_IGN)
    # Environments print, and standard output is kept for the bridge's address.
    os.dup2(2, 1)
    children: set[int] = set()

    def become_worker(connection: Connection) -> None:
        control.close()
        signal.signal(signal.SIGTERM, signal.SIG_DFL)
        work(connection, environments)

    try:
        while (request := control.recv()) != "stop":
            if request == "fork":
                with Connection(recv_handle(control)) as connection:
                    children.add(pid := _fork(lambda: become_worker(connection)))
                control.send(pid)
            else:
                children.remove(request)
                _kill(request)
    finally:
        for pid in children:
            _kill(pid)


class Worker:
    def __init__(self, connection: Connection, pid: int, timeout: float) -> None:
        self.connection, self.pid, self._timeout = connection, pid, timeout

    def ask(self, operation: str, *arguments: Any) -> Reply:
        try:
            self.connection.send((operation, arguments))
            if not self.connection.poll(self._timeout):
                raise BridgeError(f"The environment did not answer within {self._timeout:g} seconds (--timeout).")
            text, fault = self.connection.recv()
        except (EOFError, OSError):
            raise BridgeError("The environment's process died.") from None
        if fault:
            logger.info("%s", fault[1])
            raise BridgeError(fault[0])
        reply: Reply = json.loads(text)
        return reply


class Workers:
    """A worker whose episode closed cleanly is kept for the next, with its imports and caches."""

    def __init__(self, environments: Mapping[str, Served], timeout: float) -> None:
        if not hasattr(os, "fork"):
            raise BridgeError("The bridge needs Linux or macOS. On Windows, run it in WSL.")
        self._control, theirs = Pipe()

        def become_maker() -> None:
            self._control.close()
            _make_workers(theirs, environments)

        self._maker = _fork(become_maker)
        theirs.close()
        self._timeout, self._lock = timeout, threading.RLock()
        self._spare: list[Worker] = []

    def take(self) -> Worker:
        with self._lock:
            while self._spare:
                # A waiting worker says nothing, so one that can be read from has died.
                if not (spare := self._spare.pop()).connection.poll():
                    return spare
                self.discard(spare)
            ours, theirs = Pipe()
            try:
                with theirs:
                    self._control.send("fork")
                    send_handle(self._control, theirs.fileno(), self._maker)
                    return Worker(ours, self._control.recv(), self._timeout)
            except (EOFError, OSError):
                raise BridgeError("The bridge can start no more processes. Start it again.") from None

    def give_back(self, worker: Worker) -> None:
        with suppress(BridgeError):
            worker.ask("close")
            with self._lock:
                if len(self._spare) < _SPARE_WORKERS:
                    self._spare.append(worker)
                    return
        self.discard(worker)

    def discard(self, worker: Worker) -> None:
        worker.connection.close()
        with self._lock, suppress(OSError):
            self._control.send(worker.pid)

    def close(self) -> None:
        with self._lock:
            if self._control.closed:
                return
            with suppress(OSError):
                self._control.send("stop")
            self._control.close()
            self._spare.clear()
        os.waitpid(self._maker, 0)
