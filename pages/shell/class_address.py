"""The addresses at which a class reaches this server. Finding them sends nothing anywhere."""

import ipaddress
import socket

import psutil
import streamlit as st

from .hosts import EVERY_INTERFACE, THIS_COMPUTER, named_hosts

# How the interfaces of containers, virtual machines and VPNs begin. A class is seldom on them.
VIRTUAL = ("docker", "br-", "bridge", "veth", "virbr", "vmnet", "vmware", "vbox", "virtualbox")
TUNNELS = ("tun", "utun", "tap", "wg", "ppp", "tailscale", "zt")


def class_addresses() -> dict[str, str]:
    """Each with its interface, if it has one. The likeliest is first, and localhost has none."""
    listening = st.get_option("server.address") or EVERY_INTERFACE[0]
    if listening in THIS_COMPUTER:  # a proxy may pass requests on, but its port is not known here
        return {}
    if names := named_hosts():  # any other name would be refused
        hosts = dict.fromkeys((name for name in names if "*" not in name), "")
    elif listening in EVERY_INTERFACE:
        hosts = interface_addresses(with_ipv6=listening == "::")
    else:
        hosts = {listening: ""}
    return {_url(host): interface for host, interface in hosts.items()}


def interface_addresses(with_ipv6: bool) -> dict[str, str]:
    families = (socket.AF_INET, socket.AF_INET6) if with_ipv6 else (socket.AF_INET,)
    down = {name for name, state in psutil.net_if_stats().items() if not state.isup}
    found = {
        ipaddress.ip_address(entry.address): name
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if name not in down and entry.family in families
    }
    usable = [it for it in found if not (it.is_loopback or it.is_link_local)]
    usable.sort(key=lambda it: (found[it].lower().startswith(VIRTUAL + TUNNELS), it.version))
    return {str(address): found[address] for address in usable}


def print_invitation() -> None:
    if st.get_option("server.address") in THIS_COMPUTER:
        return
    if not (addresses := class_addresses()):
        print("  This computer has no address that others could open.", flush=True)
        return
    print("  The class can join at this address. Share, in the app, shows it as a QR code.\n")
    for place, (address, interface) in enumerate(addresses.items()):
        print(f"  {'or' if place else '  '} {address}  {interface}".rstrip(), flush=True)


def _url(host: str) -> str:
    scheme = "https" if st.get_option("server.sslCertFile") else "http"
    host = f"[{host}]" if ":" in host and not host.startswith("[") else host
    path = st.get_option("server.baseUrlPath").strip("/")
    return f"{scheme}://{host}:{st.get_option('server.port')}/{path}".rstrip("/")
