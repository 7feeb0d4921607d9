"""Opens the server's socket, and finds the addresses at which people can reach it."""

import errno
import os
import re
import socket
from ipaddress import IPv4Address

import ifaddr
from django.core.management import CommandError

# Bridges to containers and virtual machines, and VPNs: no phone in the room is on those.
VIRTUAL_ADAPTERS = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "tun", "utun", "wg", "tailscale")
# Windows describes an adapter in words, such as "Hyper-V Virtual Ethernet Adapter".
VIRTUAL_WORDS = re.compile(r"hyper-v|virtualbox|vmware|wsl|vpn|wireguard|wintun|tap-windows|tailscale|zerotier|hamachi")


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    takes_both = host == "::" and socket.has_dualstack_ipv6()
    try:
        listener = socket.create_server((host, port), family=family, backlog=2048, dualstack_ipv6=takes_both)
    except OverflowError:
        raise CommandError(f"There is no port {port}. Choose one up to 65535 with --port.") from None
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise CommandError(f"Port {port} is already in use. Choose another with --port.") from None
        reason = os.strerror(error.errno) if error.errno and error.errno > 0 else "no such host"
        raise CommandError(f"Cannot listen on {host}, port {port}: {reason}.") from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def addresses(host: str, port: int) -> list[str]:
    """Lists the site's addresses, the likeliest first. They come from the network cards, so they need no internet."""
    hosts = (_hosts_on_the_network() or ["127.0.0.1"]) if host in ("0.0.0.0", "::") else [host]
    return [f"http://{f'[{each}]' if ':' in each else each}:{port}" for each in hosts]


def _hosts_on_the_network() -> list[str]:
    found = [
        IPv4Address(ip.ip)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        # On Windows the adapter has the maker's description, and its address has the name that the user sees.
        if ip.is_IPv4 and not _is_virtual(adapter.nice_name) and not _is_virtual(ip.nice_name)
    ]
    usable = [str(address) for address in found if not (address.is_loopback or address.is_link_local)]
    return sorted(usable, key=lambda address: not address.startswith("192.168."))


def _is_virtual(name: str) -> bool:
    return name.lower().startswith(VIRTUAL_ADAPTERS) or bool(VIRTUAL_WORDS.search(name.lower()))
