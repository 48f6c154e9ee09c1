import logging
import os
from collections import deque
from io import FileIO
from pathlib import Path

logger = logging.getLogger("envcurator")

MAX_HELD_LINES = 20_000
_CHUNK = 65_536


class LogFile:
    """Appends whole lines, unbuffered, so that a killed trainer loses none. Never raises on a disk fault."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._file: FileIO | None = None
        self._held: deque[bytes] = deque()

    def append(self, line: bytes) -> bool:
        """False if the line is not on disk. The oldest such lines are held, and written once the disk recovers."""
        was_sound = not self._held
        try:
            while self._held:
                self._write(self._held[0])
                self._held.popleft()
            self._write(line)
        except OSError as error:
            self.close()
            if len(self._held) < MAX_HELD_LINES:
                self._held.append(line)
            if was_sound:
                logger.warning("Cannot write the run log %s (%s). Training goes on.", self.path, error.strerror)
            return False
        return True

    def close(self) -> None:
        file, self._file = self._file, None
        try:
            if file:
                file.close()
        except OSError as error:
            logger.warning("Cannot close the run log %s (%s).", self.path, error.strerror)

    def _write(self, line: bytes) -> None:
        if self._file is None:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            self._file = FileIO(self.path, "a+")
            _drop_torn_line(self._file)
        while line:
            line = line[self._file.write(line) :]


def _drop_torn_line(file: FileIO) -> None:
    """A crash or a full disk can leave half a record, which would spoil the next one too."""
    size = end = file.seek(0, os.SEEK_END)
    while end > 0:
        start = file.seek(max(0, end - _CHUNK))
        end = start + file.read(end - start).rfind(b"\n") + 1
        if end > start:
            break
    if end < size:
        file.truncate(end)
