"""A running `gridcast view` or `gridcast review`, for the tests here and those in the browser."""

import http.client
import io
import json
import os
import signal
import socket
import subprocess
from urllib.parse import urlsplit

import numpy as np
from support import GRIDCAST, follow, pixels

PATIENCE = 60  # Seconds. Only a test that fails waits for so long.


class Served:
    """On leaving a `with`, it sends Ctrl-C and insists on status 0."""

    def __init__(self, *words, opens=False, **options):
        command = [GRIDCAST, *map(str, words), *([] if opens else ["--no-open"])]
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True, **options)
        self.address = self.process.stdout.readline().strip()
        assert self.address, self.process.communicate()[1]
        self.port, self.root = urlsplit(self.address).port, urlsplit(self.address).path
        self.output = self.messages = None

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()

    def stop(self):
        if self.output is not None:
            return
        self.process.send_signal(signal.SIGINT)
        try:
            self.output, self.messages = self.process.communicate(timeout=PATIENCE)
        finally:
            self.process.kill()
        assert self.process.returncode == 0, self.messages

    def connect(self):
        return socket.create_connection(("127.0.0.1", self.port), PATIENCE)

    def ask(self, name="", body=None, headers=(), root=None):
        """The response, whose `body` has been read. With a body, it is a POST."""
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)
        if not isinstance(body, (bytes, type(None))):
            body = json.dumps(body).encode()
        target = (self.root if root is None else root) + name
        connection.request("GET" if body is None else "POST", target, body, dict(headers))
        response = connection.getresponse()
        response.body = response.read()
        connection.close()
        return response

    def json(self, name, body=None):
        response = self.ask(name, body)
        assert response.status == 200, response.body
        return json.loads(response.body)

    def frame(self, **request):
        """The reply of `view`, with its `picture` and the `plan` from above."""
        response = self.ask("frame", request)
        assert response.status == 200, response.body
        line, _, rest = response.body.partition(b"\n")
        reply = json.loads(line)

        def unpacked(data, size):
            if reply["packing"] == "png":
                return pixels(io.BytesIO(data))
            return np.frombuffer(data, np.uint8).reshape(*size[::-1], 3)

        return {**reply, "picture": unpacked(rest[:reply["picture_bytes"]], reply["size"]),
                "plan": unpacked(rest[reply["picture_bytes"]:], reply["map"]["size"])}


def made_by(command):
    """The pixels that a copied `render` command writes: those of its channel, if it names one."""
    before = set(os.listdir())
    follow(f"{command} -o copied.png")
    [name] = set(os.listdir()) - before - {"copied.png"} or ["copied.png"]
    picture = pixels(name)
    os.remove(name)
    return picture
