"""Looks for a Dialogflow ES export's phrases and literals in the messages that Botium sent.

It reads the export itself and shares no code with the compiler.
"""

import json
import re
import sys
from pathlib import Path

export, sent = Path(sys.argv[1]), json.loads(Path(sys.argv[2]).read_text())

synonyms = {
    "@" + path.name.removesuffix("_entries_en.json"): [
        synonym for entry in json.loads(path.read_text()) for synonym in entry["synonyms"]
    ]
    for path in export.glob("entities/*_entries_en.json")
}

phrases = found_phrases = 0
in_slots = set()
for path in sorted(export.glob("intents/*_usersays_en.json")):
    for phrase in json.loads(path.read_text()):
        pattern, types = "", []
        for part in phrase["data"]:
            if part.get("alias") and part["meta"] in synonyms:
                pattern += "(" + "|".join(map(re.escape, synonyms[part["meta"]])) + ")"
                types.append(part["meta"])
            else:
                pattern += re.escape(part["text"])
        matches = [m for text in sent if (m := re.fullmatch(pattern.strip("\\ "), text))]
        phrases += 1
        found_phrases += bool(matches)
        in_slots |= {pair for match in matches for pair in zip(types, match.groups(), strict=True)}

literals = [(entity, text) for entity, texts in synonyms.items() for text in texts]
found_literals = sum(pair in in_slots or pair[1] in sent for pair in literals)
print(f"{found_phrases} of {phrases} phrases, {found_literals} of {len(literals)} literals")
