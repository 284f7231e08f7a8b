from retrodice.hosts.site.serving import open_server


def test_a_second_server_takes_another_port(tmp_path):
    """Only on Windows could it share the first one's."""
    with open_server(tmp_path, 0) as first, open_server(tmp_path, first.server_port) as second:
        assert second.server_port != first.server_port
