"""bots.py SPEC HABIT COMMAND...: runs the command with BOT in it standing for a bot's address.

The bot passes each message on to `tspec serve`, unless its habit says otherwise.
"""

import json
import os
import signal
import subprocess
import sys
import threading
import time
import urllib.request
from collections import Counter
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

sys.path.append(str(Path(__file__).parents[2] / "interop"))
from botium_check import DIRECT, stand_in

spec, habit, *command = sys.argv[1:]
seen = Counter()


def ask(sender, text):
    body = json.dumps({"sender": str(sender), "message": text}).encode()
    request = urllib.request.Request(f"{upstream}/webhooks/rest/webhook", body)
    return json.load(DIRECT.open(request))


def joined(messages):
    return "\n".join(message["text"] for message in messages)


class Bot(BaseHTTPRequestHandler):
    def send(self, body, status=200, **headers):
        data = body if isinstance(body, bytes) else json.dumps(body).encode()
        self.send_response(status)
        for name, value in ({"Content-Length": len(data)} | headers).items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(data)

    def do_GET(self):
        self.send({}, 404)

    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        seen[self.path] += 1
        if self.path == "/conversation/new":
            self.send({"id": time.monotonic_ns()})
        elif self.path == "/conversation/user_message":
            self.send({"message": joined(ask(request["id"], request["message"]))})
        elif self.path == "/v1/chat/completions":
            sender = time.monotonic_ns()
            turns = [ask(sender, m["content"]) for m in request["messages"] if m["role"] == "user"]
            self.send({"choices": [{"message": {"content": joined(turns[-1])}}]})
        elif self.path == "/ask":
            key = self.headers["X-Key"]
            said = ask(request["session"], request["query"]["text"])
            answer = {"out": {"lines": said, "topic": said[0]["intent"]}}
            self.send(*((answer, 200) if key == "open-sesame" else ({"bad key": key}, 401)))
        else:
            self.misbehave(request["sender"], request["message"])

    def misbehave(self, sender, text):
        messages = ask(sender, text)
        seen[text] += 1
        if habit == "mute":
            self.send([{"text": message["text"]} for message in messages])
        elif habit == "lost":
            self.send(ask("nobody", "qzx"))
        elif text != "hours" or habit == "right":
            self.send(messages)
        elif habit == "wrong" or (habit == "flaky" and seen[text] == 1):
            self.send([{"text": "<b>Never</b>"}])
        elif habit == "500" or (habit == "429" and seen[text] == 1):
            self.send({"error": "busy"}, int(habit), **{"Retry-After": 1})
        elif habit == "garbage":
            self.send(b"<html>\xff")
        elif habit == "huge":
            self.send(b" " * 100_000_000)
        elif habit in ("stall", "interrupt"):
            if habit == "interrupt":
                os.kill(run.pid, signal.SIGINT)
            time.sleep(60)
        elif habit != "drop":
            self.send(messages)

    def log_message(self, *_):
        pass


class Server(ThreadingHTTPServer):
    request_queue_size = 64

    def handle_error(self, *_):
        """The runner hangs up on a bot that says too much."""


with stand_in(spec) as upstream, Server(("127.0.0.1", 0), Bot) as server:
    threading.Thread(target=server.serve_forever, daemon=True).start()
    url = f"http://127.0.0.1:{server.server_port}"
    run = subprocess.Popen([part.replace("BOT", url) for part in command])
    sys.exit(run.wait())
