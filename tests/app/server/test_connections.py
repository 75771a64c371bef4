"""A hall's connections, under the limits of macOS and Windows as imposed on this system."""

import http.client
import select
import socket
import sys
import urllib.request
from contextlib import ExitStack, closing
from types import SimpleNamespace

import psutil
import pytest
from waitress.adjustments import Adjustments
from waitress.channel import HTTPChannel

from benchmarks.students import Student
from tests.servers import Server
from tsne_playground.app.server import connections
from tsne_playground.app.server.connections import QuietChannel

MACOS = """
import resource
resource.setrlimit(resource.RLIMIT_NOFILE, (256, resource.getrlimit(resource.RLIMIT_NOFILE)[1]))
"""
WINDOWS = """
import mimetypes, select
mimetypes.add_type("text/plain", ".js")
def select_few(read, write, errors, timeout, original=select.select):
    if max(len(read), len(write), len(errors)) > 512:
        raise ValueError("too many file descriptors in select()")
    return original(read, write, errors, timeout)
select.select = select_few
del select.poll
"""


def server_under(folder, behaviour):
    command = folder / "start"
    start = "from tsne_playground.app.cli import main\nmain()"
    command.write_text(f"#!{sys.executable}\n{behaviour}\n{start}")
    command.chmod(0o700)
    return Server(folder, command=str(command))


def hold_connections(server, count):
    """Each is answered, while those before it are kept open."""
    connections.connection_limit()  # this process needs the descriptors too
    with ExitStack() as held:
        for _ in range(count):
            connection = http.client.HTTPConnection("127.0.0.1", server.port, timeout=30)
            held.enter_context(closing(connection)).request("GET", "/healthz")
            assert connection.getresponse().read() == b"ok"


def test_on_macos_few_files_stay_open_and_more_are_allowed(tmp_path):
    with server_under(tmp_path, MACOS) as server:
        with closing(Student(server.port)) as student:
            for seed in range(40):
                link = f"dataset=iris&iterations=45&init=random&seed={seed}"
                assert student.watch(link).iterations == list(range(46))
        process = psutil.Process(server.process.pid)
        assert process.num_fds() < 30
        assert process.rlimit(psutil.RLIMIT_NOFILE)[0] > 256
        hold_connections(server, 300)


def test_on_windows_scripts_are_scripts_and_everybody_gets_in(tmp_path):
    with server_under(tmp_path, WINDOWS) as server:
        urllib.request.urlopen(server.url).close()  # Dash learns of its scripts
        for path in ("assets/js/main.js", "_dash-component-suites/dash/deps/react@18.3.1.min.js"):
            with urllib.request.urlopen(f"{server.url}/{path}") as script:
                assert script.headers.get_content_type() == "text/javascript"
        hold_connections(server, 600)


def test_on_windows_a_busy_port_is_not_taken(monkeypatch):
    """There, SO_REUSEADDR means what SO_REUSEPORT does here."""
    monkeypatch.setattr(socket, "SO_REUSEADDR", socket.SO_REUSEPORT)
    monkeypatch.setattr(socket, "os", SimpleNamespace(name="nt"))
    channels = connections.listen(None, "127.0.0.1", 0, threads=0)
    try:
        (first,) = (each for each in channels.values() if each.accepting)
        with pytest.raises(OSError, match="in use"):
            connections.listen(None, "127.0.0.1", int(first.effective_port), threads=0)
    finally:
        for channel in list(channels.values()):
            channel.close()


def test_waitress_builds_the_channel_that_we_name():
    channels = connections.listen(None, "127.0.0.1", 0, threads=0)
    (listener,) = (each for each in channels.values() if each.accepting)
    with socket.create_connection(("127.0.0.1", listener.effective_port)):
        select.select([listener.socket], [], [], 20)
        listener.handle_accept()
        assert [each.is_idle for each in channels.values() if type(each) is QuietChannel] == [True]
    for channel in list(channels.values()):
        channel.close()


def test_the_channel_rests_only_while_a_request_writes_a_modest_answer():
    """Drives a real channel, so that this fails if waitress's internals move."""
    ours, theirs = socket.socketpair()
    server = SimpleNamespace(active_channels={}, add_task=lambda _: None, pull_trigger=lambda: None)
    # Below send_bytes, waitress buffers what is written and sends nothing.
    limits = Adjustments(outbuf_high_watermark=100)
    limits.send_bytes = 10_000
    with ours, theirs:
        channel = QuietChannel(server, ours, "peer", limits, map={})
        assert not channel.writable()
        channel.received(b"GET / HTTP/1.1\r\n\r\n")
        channel.write_soon(b"x" * 60)
        assert HTTPChannel.writable(channel), "waitress no longer polls: drop QuietChannel"
        assert not channel.writable()

        channel.will_close = True
        assert channel.writable()
        channel.will_close = False

        waiting, channel.requests = channel.requests, []
        assert channel.writable()
        channel.requests = waiting

        channel.write_soon(b"x" * 60)
        assert channel.writable()
