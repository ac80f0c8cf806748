"""learners.py KIND: the reference learner with one fault. `http` runs a command on a server."""

import json
import os
import signal
import subprocess
import sys
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

sys.path.append(str(Path(__file__).parents[3] / "examples/learners"))
from reference import Learner, serve  # noqa: E402

kind, proposals = sys.argv[1], 0


class Faulty(Learner):
    def propose(self, components, candidates):
        global proposals
        proposals += 1
        if kind == "favourite":
            return sorted(candidates, key=lambda link: sys.argv[2:].index(link["from"]))[:1]
        if kind == "greedy":
            return candidates
        if proposals == 8 and kind in ("crash", "hang", "chatter", "interrupt"):
            if kind == "crash":
                sys.exit(7)
            if kind == "interrupt":
                os.kill(int(sys.argv[2]), signal.SIGINT)
            print("thinking...", flush=True) if kind == "chatter" else time.sleep(60)
        links = super().propose(components, candidates)
        if kind == "random":
            self.agents.clear()
        return links

    def learn(self, proposed, ideal):
        if kind == "invert":
            super().learn(ideal, [] if proposed == ideal else proposed)
        elif kind != "random":
            super().learn(proposed, ideal)
        if kind == "forget":
            self.agents.clear()


class Handler(BaseHTTPRequestHandler):
    sessions = {}

    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        answer, learner = {}, self.sessions.get(request["session"])
        if request["type"] == "reset":
            self.sessions[request["session"]] = Learner(request["seed"], request["hyperparameters"])
        elif request["type"] == "propose":
            answer["links"] = learner.propose(request["components"], request["candidates"])
        else:
            learner.learn(request["proposed"], request["ideal"])
        self.send_response(200)
        self.end_headers()
        self.wfile.write(json.dumps(answer).encode())

    def log_message(self, *arguments):
        pass


if kind == "http":
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        url = f"http://127.0.0.1:{server.server_port}/?key=s3cret"
        sys.exit(subprocess.call([*sys.argv[2:], "--learner", url]))
serve(Faulty)
