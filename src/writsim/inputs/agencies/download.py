"""Fetching an agency's file over HTTP or HTTPS, within a time and a size."""

import http.client
import re
import time
import urllib.error
import urllib.request
from urllib.parse import quote

from writsim import limits
from writsim.names import listing
from writsim.problems import InputError

FEDERAL_FOLDERS = {
    "2015": "ovr2015app/41",
    "2019": "ovr2019app/51",
    "2021": "ovr2021app/53",
    "2025": "ovrGE45/62",
}
_BY_HAND = "Or save the file with a browser, and import that."


def address(source: str, base: str) -> str | None:
    """Where to download a source from, or None if it is a file's path."""
    if re.fullmatch("[0-9]{4}", source):
        if source not in FEDERAL_FOLDERS:
            raise InputError(
                f"No address is known for a federal election in {source}, only for "
                f"{listing(FEDERAL_FOLDERS)}. Give the file or its URL."
            )
        return f"{base.rstrip('/')}/{FEDERAL_FOLDERS[source]}/data_donnees/table_tableau12.csv"
    return source if re.match(r"[a-zA-Z][a-zA-Z0-9+.-]+://", source) else None


def download(url: str, timeout: float) -> bytes:
    if not url.lower().startswith(("http://", "https://")):
        raise InputError(f"{url}: only http:// and https:// addresses are downloaded.")
    deadline = time.monotonic() + timeout
    try:
        with _opener().open(quote(url, safe="%/:=&?~#+!$,;'@()*[]"), timeout=timeout) as response:
            return _read(response, url, deadline)
    except urllib.error.HTTPError as error:
        error.close()
        raise InputError(
            f"{url}: the server answered with error {error.code}. Check the address. {_BY_HAND}"
        ) from None
    except (ValueError, OverflowError, http.client.InvalidURL):
        raise InputError(f"{url}: not a valid address. Check it.") from None
    except (OSError, http.client.HTTPException) as error:
        cause = error.reason if isinstance(error, urllib.error.URLError) else error
        if isinstance(cause, TimeoutError):
            raise InputError(
                f"{url}: not downloaded within {timeout:g} seconds. Raise --timeout. {_BY_HAND}"
            ) from None
        reason = getattr(cause, "strerror", None) or repr(str(cause)[:100])
        raise InputError(
            f"{url}: could not be downloaded ({reason}). Check that you are online. {_BY_HAND}"
        ) from None


def _opener() -> urllib.request.OpenerDirector:
    """Unlike the standard opener, this one cannot be redirected to FTP."""
    opener = urllib.request.OpenerDirector()
    opener.addheaders = [("User-Agent", "writsim")]
    for handler in (
        urllib.request.ProxyHandler(),
        urllib.request.HTTPHandler(),
        urllib.request.HTTPSHandler(),
        urllib.request.HTTPRedirectHandler(),
        urllib.request.HTTPDefaultErrorHandler(),
        urllib.request.HTTPErrorProcessor(),
        urllib.request.UnknownHandler(),
    ):
        opener.add_handler(handler)
    return opener


def _read(response: http.client.HTTPResponse, url: str, deadline: float) -> bytes:
    data = bytearray()
    # `length` is what the server has promised and not yet sent.
    while len(data) + (response.length or 0) <= limits.TABLE_BYTES:
        if time.monotonic() > deadline:
            raise TimeoutError
        if not (piece := response.read1(1 << 20)):
            if response.length:
                raise InputError(f"{url}: the download was cut short. Try again. {_BY_HAND}")
            return bytes(data)
        data += piece
    raise InputError(f"{url}: larger than the limit of {limits.TABLE_BYTES // 1_000_000} MB.")
