"""taskyto_asked.py BOTS: checks each bot's profiles against its YAML, and counts conversations."""

import re
import subprocess
import sys
from pathlib import Path

import yaml

total = 0
for name in ["bike-shop", "photography", "pizza-order", "veterinary_center"]:
    bot = Path(sys.argv[1], name)
    output = subprocess.check_output(["tspecc", bot, "-emit=sensei", "-o", "-"], text=True)
    files = re.split(r"^// ==> (.*) <==\n", output, flags=re.M)[1:]
    goals, values = "", set()
    for path, text in zip(files[::2], files[1::2], strict=True):
        if "/profiles/" in path:
            profile = yaml.safe_load(text)
            total += profile["conversation"]["number"]
            for goal in profile["user"]["goals"]:
                if isinstance(goal, str):
                    goals += goal.replace("_", " ") + "\n"
                else:
                    values.update(*(body["data"] for body in goal.values()))

    asked = 0
    for path in bot.glob("*.yaml"):
        document = yaml.safe_load(path.read_text())
        for module in document.get("modules", [document]):
            wanted = [entry["question"] for entry in module.get("questions", [])]
            wanted += [item["title"] for item in module.get("items", []) if "answer" in item]
            if module["kind"] == "action":
                wanted.append(module["name"])
            for field in module["data"] if module["kind"] == "data_gathering" else []:
                ((field, body),) = field.items()
                wanted.append(field)
                for value in body.get("values", []) if isinstance(body, dict) else []:
                    assert (next(iter(value)) if isinstance(value, dict) else value) in values
                    asked += 1
            for text in wanted:
                assert " ".join(text.replace("_", " ").split()) in goals, (name, text)
                asked += 1
    print(f"{name}: all {asked} asked for")
print(f"{total} conversations")
assert total <= 40
