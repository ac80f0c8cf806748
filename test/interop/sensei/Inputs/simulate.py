"""simulate.py SPEC BOT FOLDER: runs the spec's SENSEI project against `tspec serve BOT`.

A script stands in for the LLM. As the user, it says the quoted parts of its goals in order, and
takes another size if one is refused. As the reader of outputs, it gives the last amount named.
"""

import csv
import json
import os
import re
import subprocess
import sys
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


def answer(request):
    prompt = "\n".join(message["content"] for message in request["messages"])
    schema = request.get("response_format", {}).get("json_schema")
    if not schema:
        goals, history = prompt.split("History of the conversation so far:")
        lines = re.findall(r'"([^"]+)"', goals)
        refusal = "pizza\nAssistant: Pardon me?"
        if history.endswith(refusal):
            return "A small pizza"
        said = history.count("User: ") - history.count(refusal)
        return lines[said] if said < len(lines) else "Thank you"
    if schema["name"] == "data_gathering":
        met = {"verification": True, "data": None}
        return json.dumps(dict.fromkeys(schema["schema"]["properties"], met))
    amounts = re.findall(r"comes to (\d+\.\d\d)", prompt)
    return json.dumps({"answer": amounts[-1] if amounts else None})


class Llm(BaseHTTPRequestHandler):
    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        message = {"role": "assistant", "content": answer(request)}
        choice = {"index": 0, "message": message, "finish_reason": "stop"}
        body = json.dumps({"id": "1", "model": request["model"], "choices": [choice]}).encode()
        self.send_response(200)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *arguments):
        pass


@contextmanager
def scripted_llm():
    with ThreadingHTTPServer(("127.0.0.1", 0), Llm) as llm:
        threading.Thread(target=llm.serve_forever, daemon=True).start()
        os.environ["OPENAI_BASE_URL"] = f"http://127.0.0.1:{llm.server_port}/v1"
        yield


def offline(program):
    code = f"import offline; from user_sim.cli.{program.replace('-', '_')} import main; main()"
    return ["env", f"PYTHONPATH={os.path.dirname(__file__)}", sys.executable, "-c", code]


def sensei(program, *arguments):
    subprocess.run([*offline(program), *arguments], stdout=sys.stderr, check=True)


def main(spec, bot, folder):
    project = f"{folder}/sensei"
    serve = ["tspec", "serve", bot, "--port", "0"]
    with subprocess.Popen(serve, stdout=subprocess.PIPE, text=True) as server, scripted_llm():
        try:
            url = server.stdout.readline().split()[-1]
            emit = ["tspecc", spec, "-emit=sensei", f"-sensei-url={url}", "-o", folder]
            subprocess.run(emit, check=True)
            sensei("sensei-chat", "--run-from-yaml", project)
        finally:
            server.kill()

    logs, table = f"{project}/output/conversation_outputs", f"{folder}/rules.csv"
    sensei("sensei-check", "--rules", f"{project}/rules", "--conversations", logs, "--dump", table)
    with open(table) as file:
        for row in sorted(csv.DictReader(file), key=lambda row: row["rule"]):
            print(f"{row['rule']}: {row['pass']} pass, {row['fail']} fail")


if __name__ == "__main__":
    main(*sys.argv[1:])
