"""Runs an emitted suite in the real Botium against `tspec serve`, and against two wrong bots.

A proxy between the two records what Botium sends, and plays the wrong bots: one changes only the
last turn of each case, and the other always answers "zzz".
"""

import argparse
import json
import subprocess
import tempfile
import threading
import urllib.request
from collections import Counter
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

HERE = Path(__file__).parent
DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))


@contextmanager
def stand_in(*arguments):
    command = ["tspec", "serve", *arguments, "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield server.stdout.readline().split()[-1]
        finally:
            server.kill()


@contextmanager
def proxy(upstream, behaviour, sent):
    turns_of = Counter()

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            _, turns, channel = self.path.split("/", 2)
            body = self.rfile.read(int(self.headers["Content-Length"]))
            request = json.loads(body)
            sent.append(request["message"])
            turns_of[request["sender"]] += 1
            forwarded = urllib.request.Request(
                f"{upstream}/{channel}", body, {"Content-Type": "application/json"}
            )
            messages = json.load(DIRECT.open(forwarded))
            if behaviour == "zzz":
                # As many as are expected, so that Botium never just waits for one.
                messages = [{"text": "zzz"} for _ in messages]
            elif behaviour == "last-turn" and turns_of[request["sender"]] == int(turns):
                for message in messages:
                    message["text"] += " (changed)"
                    message["intent"] += " (changed)"
            elif behaviour == "chatty" and messages[0]["intent"] == "Chatty":
                messages.append({"text": "One more thing."})
            reply = json.dumps(messages).encode()
            self.send_response(200)
            self.send_header("Content-Type", "application/json")
            self.send_header("Content-Length", str(len(reply)))
            self.end_headers()
            self.wfile.write(reply)

        def log_message(self, *arguments):
            pass

    class Server(ThreadingHTTPServer):
        request_queue_size = 64

    with Server(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("input")
    parser.add_argument("--cores", default="current,older")
    parser.add_argument("--bots", default="right,last-turn,zzz")
    parser.add_argument("--language", default="")
    parser.add_argument("--sent", help="a file for the messages that Botium sent, as JSON")
    options, flags = parser.parse_known_args()
    source = [str(Path(options.input).resolve()), f"--language={options.language}"]

    with tempfile.TemporaryDirectory() as folder, stand_in(*source) as upstream:
        command = ["tspecc", *source, "-emit=botium,coverage", "-o", folder, *flags]
        subprocess.run(command, check=True)
        ours = json.loads(Path(folder, "coverage/coverage.json").read_text())["suite"]
        for core in options.cores.split(","):
            for bot in options.bots.split(","):
                sent = []
                with proxy(upstream, bot, sent) as url:
                    command = ["node", HERE / "run-botium.js", core, f"{folder}/botium", url]
                    report = json.loads(subprocess.check_output(command, cwd=folder))
                verdicts = report["verdicts"]
                should_pass = bot in ("right", "chatty")
                wrong = [v for v in verdicts if (v["error"] is None) != should_pass]
                assert not wrong, f"{core}, {bot}: {len(wrong)} wrong verdicts: {wrong[:3]}"
                assert len(verdicts) == ours["cases"] > 0, (len(verdicts), ours)
                outcome = "pass" if should_pass else "fail"
                print(f"botium-core {report['version']}, {bot} bot: all {len(verdicts)} {outcome}")
                if should_pass:
                    assert len(sent) == ours["turns"], (len(sent), ours)
                    if options.sent:
                        text = json.dumps(sorted(sent), indent=0, ensure_ascii=False)
                        Path(f"{options.sent}.{core}").write_text(text)


if __name__ == "__main__":
    main()
