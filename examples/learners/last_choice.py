"""The protocol in ten lines: propose the link that the user wanted most recently."""

import json
import sys

for request in map(json.loads, sys.stdin):
    if request["type"] == "reset":
        liked: list[object] = []
    liked = request.get("ideal", []) + liked
    links = [link for link in liked if link in request.get("candidates", [])]
    print(json.dumps({"links": links[:1]}), flush=True)
