import socket
from types import SimpleNamespace

from retrodice.hosts.site.serving import open_server


def test_a_second_server_takes_another_port(tmp_path):
    """Only on Windows could it share the first one's."""
    with open_server(tmp_path, 0) as first, open_server(tmp_path, first.server_port) as second:
        assert second.server_port != first.server_port


def test_on_windows_a_server_does_not_ask_to_share_its_port(tmp_path, monkeypatch):
    monkeypatch.setattr("retrodice.hosts.site.serving.os", SimpleNamespace(name="nt"))
    with open_server(tmp_path, 0) as server:
        assert not server.socket.getsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR)
