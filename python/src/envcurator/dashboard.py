import os
import re
from http.client import HTTPConnection, HTTPException, HTTPSConnection
from urllib.parse import quote, urlsplit

_TIMEOUT_SECONDS = 20


class ReportError(Exception):
    """Its message holds nothing that the server wrote, and so never the token."""


class Dashboard:
    """Where a run is reported. http.client follows no redirect and uses no proxy, so the token goes here only."""

    def __init__(self, url: str, token: str) -> None:
        # The messages leave the URL out, since a start-up link holds the token.
        try:
            parts = urlsplit(url.strip())
            self._host, self._port = parts.hostname or "", parts.port or (443 if parts.scheme == "https" else 80)
        except ValueError:
            raise ValueError("The dashboard's URL has a bad host or port.") from None
        if parts.scheme not in ("http", "https") or not self._host or parts.username is not None:
            raise ValueError("The dashboard's URL must be http://HOST:PORT or https://HOST, with no user name.")
        self._token = token.strip()
        if not re.fullmatch("[ -~]+", self._token):
            raise ValueError("Reporting needs the dashboard's token, in ASCII: pass token= or set ENVCURATOR_TOKEN.")
        self._connection = HTTPSConnection if parts.scheme == "https" else HTTPConnection
        self._path = quote(parts.path.rstrip("/"), safe="/%") + "/api/v1/runs/events"
        self.origin = f"{parts.scheme}://{parts.netloc}"

    @classmethod
    def configured(cls, url: str | None, token: str | None) -> "Dashboard | None":
        url = os.environ.get("ENVCURATOR_URL", "") if url is None else url
        return cls(url, token or os.environ.get("ENVCURATOR_TOKEN", "")) if url.strip() else None

    def post(self, lines: list[bytes]) -> None:
        headers = {"Authorization": f"Bearer {self._token}", "Content-Type": "application/json"}
        try:
            connection = self._connection(self._host, self._port, timeout=_TIMEOUT_SECONDS)
            try:
                connection.request("POST", self._path, b'{"events":[' + b",".join(lines) + b"]}", headers)
                status = connection.getresponse().status
            finally:
                connection.close()
        except (OSError, HTTPException, UnicodeError) as error:
            raise ReportError(type(error).__name__) from None
        if status // 100 != 2:
            raise ReportError(f"HTTP {status}, check the {'token' if status == 401 else 'URL and the server log'}")
