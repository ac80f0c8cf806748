"""Sends malformed and untimely messages, and then edits a spec while it is being compiled."""

import json
import signal

from lsp_client import Client

signal.alarm(600)
client = Client()
document = {"uri": "file:///nowhere/a.tspec"}
print("early:", client.ask("textDocument/hover", textDocument=document)["error"]["code"])
client.notify("textDocument/didOpen", textDocument=document | {"text": "lost"})
client.ask("initialize", rootUri=5, workspaceFolders=[None, {"uri": "nonsense"}])
print("twice:", client.ask("initialize")["error"]["code"])
print("closed:", client.ask("textDocument/hover", textDocument=document)["error"]["code"])
print("unknown:", client.ask("no/such")["error"]["code"])

for body in [b"", b"{", b"[]", b"7", b"\xff\xfe", b"[" * 200_000, b'{"jsonrpc": "1.0"}']:
    client.send_bytes(body)
client.send_bytes(b'{"jsonrpc": "2.0", "id": 99999, "result": null}')
client.input.write(b"Content-Length: -4\r\n\r\nNo header\r\n\r\n")
client.notify("textDocument/didOpen", textDocument=document | {"text": "agent A {}"})
backwards = {"start": {"line": 2**62, "character": -5}, "end": {"line": -1, "character": 1e99}}
for odd in [None, 3, "x", [], [None], {}, backwards, [{"range": backwards, "text": ""}]]:
    for key in ["textDocument", "contentChanges", "position", "range", "arguments", "newName"]:
        params = {"textDocument": document, "command": "tspec.preview", key: odd}
        for method in ["didChange", "didSave"] + ["didOpen", "didClose"] * (key == "textDocument"):
            client.notify(f"textDocument/{method}", **params)
        for method in ["completion", "rename", "codeAction", "codeLens"]:
            client.ask(f"textDocument/{method}", **params)
        client.ask("workspace/executeCommand", **params)


def edit(version, text):
    message = {"textDocument": document | {"version": version}, "contentChanges": [{"text": text}]}
    return {"jsonrpc": "2.0", "method": "textDocument/didChange", "params": message}


# One write, so that the second edit is there before the first one's lenses can be.
intents = "".join(f'intent I{n} {{ says "say {n}" reply "r{n}" }}\n' for n in range(3000))
lenses = {"jsonrpc": "2.0", "id": 0, "method": "textDocument/codeLens"}
messages = [edit(1, f"agent A {{ {intents} }}"), lenses | {"params": {"textDocument": document}}]
messages.append(edit(2, 'agent A { intent I { says "a" reply "b" } }'))
bodies = [json.dumps(message).encode() for message in messages]
client.input.write(b"".join(b"Content-Length: %d\r\n\r\n%s" % (len(b), b) for b in bodies))
client.input.flush()
print("overtaken:", client.wait(0)["error"]["code"])
print(client.ask("textDocument/codeLens", textDocument=document)["result"][0]["command"]["title"])
client.ask("shutdown")
print("late:", client.ask("textDocument/hover", textDocument=document)["error"]["code"])
client.stop()
