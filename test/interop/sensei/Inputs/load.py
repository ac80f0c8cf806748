"""load.py FOLDER: loads every profile under it in SENSEI, and prints the values that it draws."""

import json
import sys
from pathlib import Path

import offline  # noqa: F401
import yaml
from user_sim.cli.sensei_chat import configure_project
from user_sim.core.role_structure import RoleData

paths = sorted(Path(sys.argv[1]).rglob("profiles/*.yml"))
for path in paths:
    configure_project(str(path.parent.parent))
    profile = RoleData(yaml.safe_load(path.read_text()), validation=True)
    errors, count = profile.get_errors()
    assert count == 0, (path, errors)

    # This loader gives each scalar as it was written.
    written = yaml.load(path.read_text(), yaml.BaseLoader)
    columns = {
        name: body["data"]
        for goal in written["user"]["goals"]
        if isinstance(goal, dict)
        for name, body in goal.items()
    }
    assert profile.conversation_number == int(written["conversation"]["number"]), path
    for row in range(profile.conversation_number):
        prompt = profile.ask_about.prompt()
        drawn = {
            name: str(value[0] if isinstance(value, list) else value)
            for picked in profile.ask_about.picked_elements
            for name, value in picked.items()
        }
        assert drawn == {name: data[row] for name, data in columns.items()}, (path, row, drawn)
        assert "{{" not in prompt and all(value in prompt for value in drawn.values()), prompt
        print(path.stem, json.dumps(drawn, sort_keys=True, ensure_ascii=False))
        profile.reset_attributes()
print(f"SENSEI loads {len(paths)} profiles")
