import http.client
import json

import pytest

MEGABYTE = bytes(1_000_000)


@pytest.mark.parametrize(
    ("headers", "megabytes"),
    [
        ({"Content-Length": "260000000"}, 260),
        ({"Content-Length": "260000000", "Connection": "close"}, 30),
        ({"Content-Length": "90000000000", "Expect": "100-continue"}, 0),
        ({"Transfer-Encoding": "chunked"}, 260),
    ],
)
def test_too_large_an_upload_gets_its_message_however_much_is_sent(server, headers, megabytes):
    connection = http.client.HTTPConnection("127.0.0.1", server.port, timeout=60)
    body, is_chunked = (MEGABYTE for _ in range(megabytes)), "Transfer-Encoding" in headers
    connection.request("POST", "/uploads?lang=pt-BR", body, headers, encode_chunked=is_chunked)
    answer = connection.getresponse()
    assert answer.status == 413 and "no máximo 250 MB" in json.load(answer)["message"]
    connection.close()
    assert server.is_healthy()
