"""This computer's addresses on its networks, with the likeliest for a class first."""

import re
import socket
import subprocess
import sys
from ipaddress import IPv4Address, IPv4Interface
from pathlib import Path

import psutil

_LINUX_ROUTE = re.compile(r"^\S+\t0{8}\t(\w{8})\t\w+\t\d+\t\d+\t(\d+)\t0{8}\t", re.MULTILINE)
_NETSTAT_ROUTE = re.compile(
    r"^ *(?:default|0\.0\.0\.0 +0\.0\.0\.0) +((?:\d+\.){3}\d+) (?:.* (\d+) *$)?", re.MULTILINE
)


def network_addresses() -> dict[str, str]:
    """Each address with its adapter's name. Those on a default route's network come first."""
    adapters = {
        IPv4Interface(f"{each.address}/{each.netmask or 32}"): name
        for name, addresses in psutil.net_if_addrs().items()
        for each in addresses
        if each.family == socket.AF_INET
    }
    gateways = default_gateways()

    def rank(address: IPv4Interface) -> int:
        places = (place for place, gateway in enumerate(gateways) if gateway in address.network)
        return next(places, len(gateways))

    usable = [each for each in adapters if not (each.ip.is_loopback or each.ip.is_link_local)]
    return {str(address.ip): adapters[address] for address in sorted(usable, key=rank)}


def default_gateways() -> list[IPv4Address]:
    """From the system's routing table, so that no packet is sent. The one in use comes first."""
    try:
        table = _routing_table()
    except (OSError, subprocess.SubprocessError):
        return []
    found = [(socket.ntohl(int(code, 16)), metric) for code, metric in _LINUX_ROUTE.findall(table)]
    found += _NETSTAT_ROUTE.findall(table)
    return [IPv4Address(gateway) for gateway, _ in sorted(found, key=lambda at: int(at[1] or 0))]


def _routing_table() -> str:
    if sys.platform == "linux":
        return Path("/proc/net/route").read_text(encoding="latin-1")
    return subprocess.check_output(["netstat", "-rn"], encoding="latin-1", timeout=5)
