"""A real X server of its own, with xdotool for keys and xclip for the clipboard."""

import os
import signal
import subprocess
import time


class Desktop:
    def __init__(self, folder):
        self._folder = folder
        self.app = None

    def __enter__(self):
        self._server = subprocess.Popen(
            ["Xvfb", "-displayfd", "1", "-noreset", "-screen", "0", "1400x900x24"],
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        )
        with self._server.stdout as announced:
            display = f":{announced.readline().decode().strip()}"
        unwanted = ("QT_QPA_PLATFORM", "WAYLAND_DISPLAY", "XDG_SESSION_TYPE", "PYTHONPATH")
        inherited = {key: value for key, value in os.environ.items() if key not in unwanted}
        self.environment = inherited | {"DISPLAY": display, "LANG": "C.UTF-8"}
        return self

    def __exit__(self, *_):
        self.kill()
        self._server.terminate()
        self._server.wait()

    def launch(self, command):
        with (self._folder / "stderr").open("w") as log:
            self.app = subprocess.Popen(
                command, cwd=self._folder, env=self.environment, stderr=log, start_new_session=True
            )
        self.window = self.wait_for(self._find_window)
        self._tool("xdotool", "windowfocus", "--sync", self.window)
        time.sleep(0.5)

    def quit(self):
        """Quit as a player would, and give what the app wrote to stderr."""
        self.press("ctrl+q")
        assert self.app.wait(timeout=20) == 0
        return (self._folder / "stderr").read_text()

    def kill(self):
        if self.app and self.app.poll() is None:
            os.killpg(self.app.pid, signal.SIGKILL)
            self.app.wait()

    def press(self, *keys):
        self._tool("xdotool", "key", "--delay", "60", *keys)

    def type(self, text):
        self._tool("xdotool", "type", "--delay", "20", "--", text)

    def paste(self, text):
        self._offer(text)
        self.press("ctrl+v")
        time.sleep(0.3)

    def copy(self, keys="ctrl+c"):
        self._offer("stale")
        self.press(keys)
        return self.wait_for(lambda: (text := self._clipboard()) != "stale" and text)

    def wait_for(self, look):
        deadline = time.monotonic() + 90
        while not (found := look()):
            assert time.monotonic() < deadline, (self._folder / "stderr").read_text()
            time.sleep(0.02)
        return found

    def _find_window(self):
        return self._tool("xdotool", "search", "--onlyvisible", "--name", "^diceapp$").strip()

    def _offer(self, text):
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        xclip = ["xclip", "-selection", "clipboard"]
        subprocess.run(xclip, input=text.encode(), env=self.environment, check=True, **quiet)
        self.wait_for(lambda: self._clipboard() == text)

    def _clipboard(self):
        return self._tool("xclip", "-o", "-selection", "clipboard")

    def _tool(self, *words):
        done = subprocess.run(words, env=self.environment, capture_output=True, timeout=30)
        return done.stdout.decode()
