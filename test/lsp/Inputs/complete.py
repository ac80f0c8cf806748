"""complete.py FILE: prints the completions at each § in the file, without the other marks."""

import sys

from lsp_client import Client

parts = open(sys.argv[1]).read().split("§")
client, document = Client(), {"uri": "untitled:1"}
client.ask("initialize")
client.notify("textDocument/didOpen", textDocument=document | {"text": "".join(parts)})
for count in range(1, len(parts)):
    lines = "".join(parts[:count]).split("\n")
    position = {"line": len(lines) - 1, "character": len(lines[-1])}
    items = client.ask("textDocument/completion", textDocument=document, position=position)
    print(lines[-1].strip(), "=>", *(item["label"] for item in items["result"]), "$")
client.stop()
