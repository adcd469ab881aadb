"""Headless Chromium, driven over its DevTools pipe. It can reach only this computer."""

import base64
import itertools
import json
import subprocess
from contextlib import contextmanager

FLAGS = (
    "--headless --no-sandbox --disable-gpu --disable-dev-shm-usage --no-first-run"
    " --disable-background-networking --disable-component-update --no-proxy-server"
    " --remote-debugging-pipe --window-size=1280,1100"
    # A process for each page, and the browser's own windows, would cost more than the tests do.
    " --disable-site-isolation-trials --renderer-process-limit=1 --in-process-gpu"
    " --no-startup-window --disable-extensions --disable-features=BackForwardCache,RenderDocument"
    ",SpareRendererForSitePerProcess,WebUIOmniboxPopup,WebUIOmniboxAimPopup,InitialWebUI"
    ",PreloadTopChromeWebUI,OptimizationHints,Translate,MediaRouter"
)


class Tab:
    def __init__(self, process):
        self.process, self.ids, self.unread = process, itertools.count(1), b""
        self.events, self.session = [], {}
        target = self.call("Target.createTarget", url="about:blank")
        self.session = self.call("Target.attachToTarget", flatten=True, **target)
        for domain in ("Network", "Page", "Runtime", "Log"):
            self.call(f"{domain}.enable")

    def receive(self):
        while b"\0" not in self.unread:
            more = self.process.stdout.read1()
            assert more, "Chromium has stopped"
            self.unread += more
        message, _, self.unread = self.unread.partition(b"\0")
        self.events.append(json.loads(message))
        return self.events[-1]

    def call(self, method, **params):
        request = {"id": next(self.ids), "method": method, "params": params, **self.session}
        self.process.stdin.write(json.dumps(request).encode() + b"\0")
        self.process.stdin.flush()
        while (answer := self.receive()).get("id") != request["id"]:
            pass
        return answer["result"]

    def heard(self, method):
        return [event["params"] for event in self.events if event.get("method") == method]

    def open(self, url):
        self.events.clear()
        self.call("Page.navigate", url=url)
        self.loaded()

    def loaded(self):
        while not self.heard("Page.loadEventFired"):
            self.receive()

    def run(self, script):
        found = self.call(
            "Runtime.evaluate", expression=script, awaitPromise=True, returnByValue=True
        )
        assert "exceptionDetails" not in found, (found, self.heard("Runtime.exceptionThrown"))
        return found["result"].get("value")

    def press(self, x, y, touch=False):
        if touch:
            self.touch("touchStart", (x, y))
            self.touch("touchEnd")
            return
        for kind in ("mouseMoved", "mousePressed", "mouseReleased"):
            self.call("Input.dispatchMouseEvent", type=kind, x=x, y=y, button="left", clickCount=1)

    def touch(self, kind, *fingers):
        points = [{"x": x, "y": y, "id": n} for n, (x, y) in enumerate(fingers)]
        self.call("Input.dispatchTouchEvent", type=kind, touchPoints=points)

    def screen(self, wide, high, touch=False, scheme="light"):
        size = {"width": wide, "height": high, "deviceScaleFactor": 1, "mobile": touch}
        self.call("Emulation.setDeviceMetricsOverride", **size)
        self.call("Emulation.setTouchEmulationEnabled", enabled=touch)
        feature = {"name": "prefers-color-scheme", "value": scheme}
        self.call("Emulation.setEmulatedMedia", features=[feature])

    def picture(self):
        return base64.b64decode(self.call("Page.captureScreenshot")["data"])


@contextmanager
def tab(profile):
    # Chromium reads commands from descriptor 3 and answers on 4.
    shell = ["sh", "-c", 'exec chromium "$@" 3<&0 4>&1 >/dev/null 2>&1', "chromium"]
    hosts = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    flags = [*FLAGS.split(), hosts, f"--user-data-dir={profile}"]
    with subprocess.Popen([*shell, *flags], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as p:
        try:
            yield Tab(p)
        finally:
            p.terminate()
