"""A small client for tspec-lsp, for what a fixed transcript cannot do."""

import json
import subprocess
from typing import Any


class Client:
    def __init__(self, program: str = "tspec-lsp") -> None:
        self.process = subprocess.Popen([program], stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        assert self.process.stdin and self.process.stdout
        self.input, self.output = self.process.stdin, self.process.stdout
        self.last_id = 0

    def send_bytes(self, body: bytes) -> None:
        self.input.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.input.flush()

    def notify(self, method: str, **params: Any) -> None:
        self.send_bytes(json.dumps({"jsonrpc": "2.0", "method": method, "params": params}).encode())

    def start(self, method: str, **params: Any) -> int:
        self.last_id += 1
        message = {"jsonrpc": "2.0", "id": self.last_id, "method": method, "params": params}
        self.send_bytes(json.dumps(message).encode())
        return self.last_id

    def read(self) -> Any:
        header = self.output.readline()
        assert header, f"the server ended with status {self.process.wait()}"
        self.output.readline()
        return json.loads(self.output.read(int(header.split()[1])))

    def wait(self, request: int) -> Any:
        while (message := self.read()).get("id") != request:
            pass
        return message

    def ask(self, method: str, **params: Any) -> Any:
        return self.wait(self.start(method, **params))

    def stop(self) -> None:
        self.ask("shutdown")
        self.notify("exit")
        assert self.process.wait(timeout=60) == 0
