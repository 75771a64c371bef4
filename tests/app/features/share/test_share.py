"""A shared link is one that another device can open."""

import json
import socket
from types import SimpleNamespace

import pytest

from tsne_playground.app.features.share import addresses

ADAPTERS = {
    "lo": ("127.0.0.1", "255.0.0.0"),
    "virtual": ("192.168.56.1", "255.255.255.0"),
    "unplugged": ("169.254.3.4", "255.255.0.0"),
    "cable": ("10.0.0.9", "255.255.255.0"),
    "wifi": ("192.168.1.20", "255.255.255.0"),
}
TABLES = {
    "Linux": "Iface\tDestination\tGateway \tFlags\tRefCnt\tUse\tMetric\tMask\t\tMTU\n"
    "virtual\t0038A8C0\t00000000\t0001\t0\t0\t0\t00FFFFFF\t0\n"
    "cable\t00000000\t0100000A\t0003\t0\t0\t1000\t00000000\t0\n"
    "wifi\t00000000\t0101A8C0\t0003\t0\t0\t600\t00000000\t0\n",
    "macOS": """
Destination        Gateway            Flags               Netif Expire
default            link#22            UCSg                utun4
default            192.168.1.1        UGScg                 en0
default            10.0.0.1           UGScIg                en5
192.168.56         link#19            UC              bridge100      !
default            fe80::%utun0       UGcIg               utun0
""",
    "Windows": """
Endereço de rede          Máscara   Ender. gateway       Interface   Custo
          0.0.0.0          0.0.0.0         10.0.0.1         10.0.0.9    281
          0.0.0.0          0.0.0.0      192.168.1.1     192.168.1.20     35
     192.168.56.0    255.255.255.0      No vínculo      192.168.56.1      5
""",
}
LOCAL = "http://localhost:8050/tsne/?seed=1"


@pytest.fixture
def laptop(site, monkeypatch):
    """A server that was started with --host 0.0.0.0, on a computer with several adapters."""
    found = {
        name: [SimpleNamespace(family=socket.AF_INET, address=address, netmask=mask)]
        for name, (address, mask) in ADAPTERS.items()
    }
    monkeypatch.setattr(addresses.psutil, "net_if_addrs", lambda: found)
    monkeypatch.setattr(addresses, "_routing_table", lambda: TABLES["Linux"])
    monkeypatch.setitem(site.config, "HOST", "0.0.0.0")


def shared(client, url, address="", **options):
    return client.post("/share", data=json.dumps({"url": url, "address": address}), **options)


def in_docker(client, address):
    return shared(client, LOCAL, address, environ_base={"REMOTE_ADDR": "172.17.0.1"}).json


def test_there_is_a_qr_code_only_where_one_can_work(client):
    named = shared(client, "http://class.example/?seed=1").json
    assert named["publicUrl"] == "http://class.example/?seed=1"
    assert named["qrCode"].startswith("data:image/svg")
    assert shared(client, f"http://class.example/?selection={'1.' * 3000}").json["qrCode"] is None
    local = shared(client, "http://localhost/?dataset=upload-1", "192.168.1.20").json
    assert local == {"publicUrl": None, "qrCode": None, "hasUpload": True, "choice": None}
    assert shared(client, "not a link").status_code == 400


@pytest.mark.parametrize("system", TABLES)
def test_the_default_routes_address_comes_first(laptop, monkeypatch, system):
    monkeypatch.setattr(addresses, "_routing_table", lambda: TABLES[system])
    assert [*addresses.network_addresses().values()] == ["wifi", "cable", "virtual"]


def test_with_no_routing_table_every_address_is_still_offered(laptop, monkeypatch):
    def missing():
        raise FileNotFoundError

    monkeypatch.setattr(addresses, "_routing_table", missing)
    assert [*addresses.network_addresses().values()] == ["virtual", "cable", "wifi"]


def test_a_chosen_address_holds_for_as_long_as_the_computer_has_it(client, laptop):
    for chosen, used in {
        "": "192.168.1.20",
        "10.0.0.9": "10.0.0.9",
        "10.7.7.7": "192.168.1.20",
    }.items():
        assert shared(client, LOCAL, chosen).json["publicUrl"] == LOCAL.replace("localhost", used)


def test_a_visitor_through_a_proxy_is_not_told_the_addresses(client, laptop):
    assert shared(client, LOCAL, headers={"Host": "192.168.1.20"}).json["choice"]["offered"] == []


@pytest.mark.parametrize(
    ("typed", "used"),
    [
        (" 10.1.2.3 ", "10.1.2.3:8050"),
        ("http://10.1.2.3:81/", "10.1.2.3:81"),
        ("[FD00::1]", "[fd00::1]:8050"),
    ],
)
def test_in_docker_the_typed_address_is_used(client, laptop, typed, used):
    assert in_docker(client, "")["choice"] == {"address": "", "offered": [], "problem": None}
    assert in_docker(client, typed)["publicUrl"] == f"http://{used}/tsne/?seed=1"


@pytest.mark.parametrize(
    "typed", ["192.168.1", "300.1.1.1", "localhost", "10.1.2.3:99999", "a b", "[:::]", "x@10.1.2.3"]
)
def test_an_address_that_cannot_work_is_explained(client, laptop, typed):
    answer = in_docker(client, typed)
    assert answer["qrCode"] is None
    assert "such as 192.168.1.20" in answer["choice"]["problem"]


def test_a_name_that_the_server_would_refuse_is_explained(client, laptop):
    assert "--allow-host ana.example" in in_docker(client, "ana.example")["choice"]["problem"]
