"""Where phones can find this computer, and under which names it will answer."""

import ipaddress
import re
import socket
from dataclasses import dataclass, field
from urllib.parse import urlsplit

import ifaddr

from engine.errors import InputError

_TUNNEL = re.compile(r"tun|tap|vpn|wg|zt|ppp|ipsec|wireguard|tailscale|nordlynx|anyconnect")
_VIRTUAL = re.compile(r"docker|veth|virbr|br-|bridge|vbox|virtual|vmnet|vmware")
_NOWHERE = ("192.0.2.1", 9)  # reserved for examples, so only the default route leads there
_HOME_NETWORKS = ("192.168.", "10.", "172.")
_EVERYWHERE = ("0.0.0.0", "::", "")


def own_addresses() -> list[str]:
    """The likeliest to be the home network's comes first: the default route's, if not a VPN's."""
    found, routed = [], _default_route()
    for adapter in ifaddr.get_adapters():
        name = adapter.nice_name.lower()
        tunnel, virtual = bool(_TUNNEL.search(name)), bool(_VIRTUAL.search(name))
        for text in (each.ip for each in adapter.ips if isinstance(each.ip, str)):
            address = ipaddress.ip_address(text)
            if not (address.is_loopback or address.is_link_local):
                unlike_home = [not text.startswith(start) for start in _HOME_NETWORKS]
                found.append((tunnel, text != routed, virtual, unlike_home, text))
    return list(dict.fromkeys(text for *_, text in sorted(found)))


def _default_route() -> str:
    """Our address on it. Connecting a UDP socket picks one, and sends nothing."""
    try:
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as unused:
            unused.connect(_NOWHERE)
            return str(unused.getsockname()[0])
    except OSError:
        return ""


def checked_public_url(url: str) -> str:
    """As a browser would spell it, and ending in a slash."""
    try:
        parts = urlsplit(url)
        name, port = (parts.hostname or "").encode("idna").decode(), parts.port
    except ValueError:
        name = ""
    if not name or parts.scheme not in ("http", "https") or parts.query or parts.fragment:
        raise InputError(f"--public-url {url}: write it like https://party.example.org/")
    usual = port in (None, {"http": 80, "https": 443}[parts.scheme])
    return f"{parts.scheme}://{_in_url(name)}{'' if usual else f':{port}'}{parts.path.rstrip('/')}/"


def _in_url(name: str) -> str:
    return f"[{name}]" if ":" in name else name


@dataclass
class Addresses:
    host: str
    public_url: str | None = None
    port: int = 0
    choices: list[str] = field(default_factory=list)
    """Those that a phone might reach. The first is the one on show."""
    _picked: str = ""

    def refresh(self) -> None:
        found = own_addresses() if self.host in _EVERYWHERE else [self.host]
        first = found.index(self._picked) if self._picked in found else 0
        self.choices = found[first:] + found[:first] or ["127.0.0.1"]

    def show_next(self) -> None:
        self.choices = self.choices[1:] + self.choices[:1]
        self._picked = self.choices[0]

    @property
    def for_phones(self) -> str:
        return self.public_url or self._url(self.choices[0])

    @property
    def for_this_computer(self) -> str:
        loopback = "::1" if self.host == "::" else "127.0.0.1"
        return self._url(loopback if self.host in _EVERYWHERE else self.host)

    @property
    def out_of_reach(self) -> bool:
        return not self.public_url and self.choices[0].startswith(("127.", "::1", "localhost"))

    def answers_to(self, host_header: str, arrived_at: str) -> bool:
        """A name that is not ours may be a stranger's, pointed here to get past a browser."""
        public = urlsplit(self.public_url or "").hostname
        try:
            name = urlsplit(f"//{host_header}").hostname
        except ValueError:
            return False
        return name is not None and name in (arrived_at, "localhost", public, *self.choices)

    def is_own_page(self, origin: str | None, host_header: str) -> bool:
        public = self.public_url and self.public_url.startswith(f"{origin}/")
        return (
            bool(public and origin and origin.count("/") == 2) or origin == f"http://{host_header}"
        )

    def _url(self, address: str) -> str:
        return f"http://{_in_url(address)}:{self.port}/"
