"""What both servers refuse, and how they start and end."""

import contextlib
import os
import re
import subprocess
from pathlib import Path

import pytest
from served import PATIENCE, Served
from support import GRIDCAST, contents, refused, run, scene, suite, write

COMMANDS = {"view": ["view", "scenes/a.json"], "review": ["review"]}
POSTS = {"view": "frame", "review": "accept"}
MOST_BODY = 4 << 20


@pytest.fixture(params=COMMANDS)
def words(request):
    suite("a")
    scene("scenes/a.json", fov=50)
    run("test", status=1)
    return COMMANDS[request.param]


@pytest.fixture
def server(words):
    """Whatever a test sends, the page must still be served afterwards, and no file may have changed."""
    before = contents(".")
    with Served(*words) as served:
        served.post = POSTS[words[0]]
        yield served
        assert served.ask().status == 200
    assert contents(".") == before


def status_of(server, request):
    with server.connect() as connection:
        connection.sendall(request.replace("ROOT", server.root).encode("latin-1"))
        return int(connection.makefile("rb").readline().split()[1])


@pytest.mark.linux_only("internals")
def test_it_listens_on_the_loopback_address_alone(server):
    assert re.fullmatch(r"http://127\.0\.0\.1:\d+/[0-9a-f]{32}/", server.address)
    own = {os.readlink(link) for link in Path(f"/proc/{server.process.pid}/fd").iterdir()}
    rows = [line.split() for table in Path("/proc/net").glob("tcp*") for line in table.read_text().splitlines()[1:]]
    assert [row[1] for row in rows if f"socket:[{row[9]}]" in own] == [f"0100007F:{server.port:04X}"]


def test_a_request_without_the_token_is_forbidden(server, words):
    token = server.root.strip("/")
    with Served(*words) as other:
        wrong = ["/", "/x/", f"/{token[:-1]}/", f"/{token[:-1]}g/", f"/{token}0/", f"/x/..{server.root}", other.root]
    for root in wrong:
        for name, body in [("", None), ("changes/-1", None), (server.post, {})]:
            response = server.ask(name, body, root=root)
            assert response.status == 403, root
            assert token.encode() not in response.body


def test_a_foreign_host_is_forbidden(server):
    for host in ["other.invalid", f"other.invalid:{server.port}", "127.0.0.1.other.invalid", "localhost.invalid:1",
                 "localhost:1@other.invalid", "localhost:x", ""]:
        assert server.ask(headers={"Host": host}).status == 403, host
    assert status_of(server, "GET ROOT HTTP/1.0\r\n\r\n") == 403
    assert status_of(server, "GET ROOT HTTP/1.1\r\nHost: localhost\r\nHost: other.invalid\r\n\r\n") == 403


def test_a_foreign_origin_is_forbidden(server):
    own = f"http://127.0.0.1:{server.port}"
    for origin in ["http://other.invalid", "null", "", "http://127.0.0.1", own + "0", own.replace("http", "https")]:
        for name, body in [("", None), (server.post, {})]:
            assert server.ask(name, body, {"Origin": origin}).status == 403, origin
    assert server.ask(headers={"Origin": own}).status == 200


def test_the_near_end_of_a_tunnel_may_have_another_port(server):
    for host in ["localhost:9", "127.0.0.1:9", "[::1]:9"]:
        assert server.ask(headers={"Host": host, "Origin": f"http://{host}"}).status == 200


def test_no_request_names_a_file(server):
    here = os.getcwd()
    for name in ["scenes/a.json", "../scenes/a.json", "results.json", "../golden/a.png", "%2e%2e/golden/a.png",
                 f"{here}/golden/a.png", "./a.actual.png%00", "changes/", "changes/x"]:
        assert server.ask(name).status == 404, name


def test_a_bad_request_gets_400(server):
    head = f"POST ROOT{server.post} HTTP/1.1\r\nHost: localhost\r\n"
    chunk = f"{MOST_BODY // 2:x}\r\n{' ' * (MOST_BODY // 2)}\r\n"
    for request in [
        "\x16\x03\x01\x02\x00\r\n\r\n",
        "GET ROOT HTTP/9\r\n\r\n",
        "GET ROOT%z1 HTTP/1.1\r\nHost: localhost\r\n\r\n",
        "GET ROOT%1 HTTP/1.1\r\nHost: localhost\r\n\r\n",
        "DELETE ROOT HTTP/1.1\r\nHost: localhost\r\n\r\n",
        f"GET ROOT{'a' * 100_000} HTTP/1.1\r\nHost: localhost\r\n\r\n",
        head + "X: y\r\n" * 100_000 + "\r\n",
        head + "Content-Length: -1\r\n\r\n",
        head + f"Content-Length: {MOST_BODY + 1}\r\n\r\n",
        head + "Transfer-Encoding: chunked\r\n\r\n" + 3 * chunk,
        head + "Transfer-Encoding: chunked\r\n\r\n" + "1" * 1_000_000,
    ]:
        assert status_of(server, request) == 400, request[:120]
    for body in [b"", b"{", b"\xff", b"1", b"null", b"[" * 100_000, b'{"file": "x"}', b"[{}]", b" " * (MOST_BODY + 1)]:
        assert server.ask(server.post, body).status == 400, body[:20]


def test_stalled_connections_keep_nobody_out(server):
    with contextlib.ExitStack() as stack:
        page = stack.enter_context(server.connect())
        reader = page.makefile("rb")
        request = f"GET {server.root}changes/-1 HTTP/1.1\r\nHost: localhost\r\n\r\n".encode()
        for _ in range(2):
            page.sendall(request)
            assert next((line for line in reader if b"number" in line), None)
            for _ in range(150):
                stack.enter_context(server.connect()).sendall(b"GET /")
            assert server.ask().status == 200


def test_a_page_may_load_nothing_from_elsewhere(server):
    response = server.ask()
    assert "default-src 'none'" in response.headers["Content-Security-Policy"]
    assert "frame-ancestors 'none'" in response.headers["Content-Security-Policy"]
    assert not re.search(rb"https?://", response.body)


def test_a_port_that_is_taken_is_an_error_and_one_that_was_just_left_is_not(words):
    with Served(*words) as first:
        first.ask(root="/")
        message = refused(*words, "--port", first.port)
    assert f"port {first.port} of 127.0.0.1: it is taken" in message
    with Served(*words, "--port", first.port) as second:
        assert second.port == first.port
    assert "--port" in refused(*words, "--port", 65536)


@pytest.mark.linux_only("internals")
def test_the_browser_is_given_the_address_and_not_the_socket(words):
    os.mkfifo("told")
    write("browser", '#!/bin/sh\necho "$1" $(readlink /proc/$$/fd/*) >told\n').chmod(0o755)
    env = {**os.environ, "BROWSER": os.path.abspath("browser")}
    with Served(*words, opens=True, env=env) as served:
        told = subprocess.run(["cat", "told"], capture_output=True, text=True, timeout=PATIENCE).stdout
    assert told.split()[0] == served.address
    assert "socket" not in told.replace(os.getcwd(), "")

    env["BROWSER"] = "./missing"
    for opens in (True, False):
        with Served(*words, opens=opens, env=env) as served:
            assert served.ask().status == 200
        assert ("./missing" in served.messages) == opens


def test_it_ends_while_a_page_is_waiting(words):
    with Served(*words) as served, served.connect() as page:
        page.sendall(f"GET {served.root}changes/0 HTTP/1.1\r\nHost: localhost\r\n\r\n".encode())
        served.ask()
        served.stop()
        assert page.recv(1) == b""


@pytest.mark.linux_only("internals")
def test_no_command_loads_a_library_for_serving():
    needed = subprocess.run(["readelf", "--dynamic", GRIDCAST], capture_output=True, text=True, check=True).stdout
    assert "Dynamic section" in needed
    assert not re.search(r"lib(boost|ssl|crypto)", needed)
