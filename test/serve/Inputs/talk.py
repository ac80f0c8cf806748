import json
import subprocess
import sys
import urllib.error
import urllib.request
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[2] / "interop"))
from botium_check import DIRECT, stand_in  # noqa: E402

with stand_in(sys.argv[1]) as url:

    def post(body, path="/webhooks/rest/webhook"):
        request = urllib.request.Request(url + path, body, {"Content-Type": "application/json"})
        try:
            print(DIRECT.open(request).read().decode())
        except urllib.error.HTTPError as error:
            print(error.code, error.read().decode())

    def say(sender, message):
        post(json.dumps({"sender": sender, "message": message}).encode())

    say("ann", "  Book a ROOM! ")
    say("bob", "loft")
    say("ann", "the cellar")
    say("ann", "loft")
    say("bob", "book the loft for 7")
    say("bob", "book the loft for 70")
    say("bob", "help")
    post(b'{"text": "help"}', "/model/parse")
    post(b'{"message": 5}')
    post(b"\xff not json")
    post(b"[" * 100_000)
    say("bob", "help")

    command = ["tspec", "serve", sys.argv[1], "--port", url.rsplit(":", 1)[1]]
    second = subprocess.run(command, capture_output=True, text=True, timeout=60)
    print(f"{second.stderr}status {second.returncode}")
