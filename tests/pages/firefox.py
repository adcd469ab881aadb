"""Headless Firefox, driven through Marionette. It can look up no host."""

import itertools
import json
import socket
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path

PREFERENCES = {
    "marionette.port": 0,
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "fission.autostart": False,
    "dom.ipc.processPrelaunch.enabled": False,
}


class Window:
    """It has the methods of `chromium.Tab` that a `Player` needs."""

    def __init__(self, stream):
        self.stream, self.ids = stream, itertools.count(1)
        self.receive()
        self.call("NewSession")

    def receive(self):
        length = b"".join(iter(lambda: self.stream.read(1) or b":", b":"))
        return json.loads(self.stream.read(int(length)))

    def call(self, command, **params):
        request = json.dumps([0, next(self.ids), f"WebDriver:{command}", params]).encode()
        self.stream.write(b"%d:%s" % (len(request), request))
        self.stream.flush()
        _, _, error, result = self.receive()
        assert not error, error
        return result

    def open(self, url):
        self.call("Navigate", url=url)

    def run(self, script):
        return self.call("ExecuteScript", script=f"return ({script}\n)", args=[])["value"]

    def press(self, x, y, touch=False):
        steps = [
            {"type": "pointerMove", "x": round(x), "y": round(y)},
            {"type": "pointerDown", "button": 0},
            {"type": "pointerUp", "button": 0},
        ]
        self.call("PerformActions", actions=[{"type": "pointer", "id": "mouse", "actions": steps}])


@contextmanager
def window(profile):
    lines = [f"user_pref({json.dumps(key)}, {json.dumps(v)});" for key, v in PREFERENCES.items()]
    Path(profile, "user.js").write_text("\n".join(lines), "utf-8")
    command = ["firefox-esr", "--headless", "--marionette", "--no-remote", "--profile", profile]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        try:
            port = Path(profile, "MarionetteActivePort")
            while not (port.exists() and port.read_text("utf-8")):
                assert process.poll() is None, "Firefox has stopped"
                time.sleep(0.05)
            with socket.create_connection(("127.0.0.1", int(port.read_text("utf-8")))) as link:
                yield Window(link.makefile("rwb"))
        finally:
            process.terminate()
