"""Who may read or change the glossary over HTTP."""

from ipaddress import ip_address

from starlette.requests import Request

from nounsense.errors import InputError
from nounsense.settings import Settings

NEEDS_KEY = "Editing from another machine, or through a proxy, needs a key. Set NOUNSENSE_API_KEY."
_PROXY_HEADERS = ("forwarded", "x-forwarded-for", "x-forwarded-host", "x-real-ip")


def check_reader(request: Request, settings: Settings) -> None:
    """Keep a keyless service on loopback from listing its entries to a site that poses as it."""
    address, _ = request.scope.get("server") or ("", 0)
    if not settings.api_key and _is_loopback(address) and not _is_local(request):
        raise InputError(
            "Reading the glossary under another name, or through a proxy, needs a key. Set "
            "NOUNSENSE_API_KEY, or open localhost.",
            kind="forbidden",
        )


def check_editor(request: Request, settings: Settings) -> None:
    """Refuse a write that isn't allowed. If a key is set, the gateway has checked it."""
    if not settings.edit:
        raise InputError(
            "This service is read-only. Start it with `nounsense serve --edit`, or change the "
            "glossary with `nounsense glossary`.",
            kind="read-only",
        )
    if _from_another_site(request):
        raise InputError(
            "Another site's page can't change the glossary. Use the service's own page.",
            kind="forbidden",
        )
    if not settings.api_key and not _is_local(request):
        raise InputError(f"{NEEDS_KEY} On this machine, open localhost.", kind="forbidden")


def _from_another_site(request: Request) -> bool:
    """Browsers set these headers, and no page can. Other programs send neither."""
    if site := request.headers.get("sec-fetch-site"):
        return site != "same-origin"
    origin = request.headers.get("origin")
    return origin is not None and origin.partition("://")[2] != request.headers.get("host")


def _is_local(request: Request) -> bool:
    """A site that points its own name at 127.0.0.1 passes for our origin, but is named in Host."""
    host = request.headers.get("host", "").lower()
    name = host[1:].partition("]")[0] if host.startswith("[") else host.partition(":")[0]
    return (
        (name == "localhost" or _is_loopback(name))
        and request.client is not None
        and _is_loopback(request.client.host)
        and not any(header in request.headers for header in _PROXY_HEADERS)
    )


def _is_loopback(address: str) -> bool:
    try:
        return ip_address(address).is_loopback
    except ValueError:
        return False
