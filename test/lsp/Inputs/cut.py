"""cut.py SPEC...: types each spec a byte at a time, and asks every question along the way."""

import signal
import sys
from pathlib import Path

from lsp_client import Client

METHODS = "hover definition references prepareRename rename documentSymbol foldingRange"
METHODS = [*METHODS.split(), "semanticTokens/full", "formatting", "codeAction"]

# A hang ends the test.
signal.alarm(1200)
client, cuts = Client(), 0
client.ask("initialize")
for path in map(Path, sys.argv[1:]):
    document, whole = {"uri": path.resolve().as_uri()}, path.read_bytes()
    client.notify("textDocument/didOpen", textDocument=document | {"text": ""})
    for cut in range(len(whole) + 1):
        text = whole[:cut].decode(errors="replace")
        client.notify(
            "textDocument/didChange", textDocument=document, contentChanges=[{"text": text}]
        )
        end = {"line": text.count("\n"), "character": 1000}
        place = {"textDocument": document, "position": end, "range": {"end": end}, "newName": "X"}
        assert "result" in client.ask("textDocument/completion", **place)
        client.ask("textDocument/" + METHODS[cut % len(METHODS)], **place)
        cuts += 1
    client.notify("textDocument/didClose", textDocument=document)
client.stop()
print(f"{cuts} cuts")
