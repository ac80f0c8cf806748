"""show.py FILE: prints uat.json with a line for each test and each row."""

import json
import sys

document = json.load(open(sys.argv[1]))
assert document["format"] == 1
for test in document["Tests"]:
    head = " ".join(test[key] for key in ["UC", "Id", "SC", "SS", "StableId"])
    data = ", ".join("/".join(row.values()) for row in test["Data"])
    lines = [f"{head} | {test['Precondition']} | {test['Postcondition']} | {data}"]
    lines += [f"  {row['Input']} => {row['Result']}" for row in test["Test"]]
    print(*(line.replace("\n", "; ") for line in lines), sep="\n")
