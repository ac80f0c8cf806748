"""Writes damaged and hostile archives into the working folder."""

import struct
import sys
import zipfile
from pathlib import Path


def stored(name, files):
    with zipfile.ZipFile(name, "w") as archive:
        for path, text in files.items():
            archive.writestr(path, text)
    return Path(name).read_bytes()


whole = Path(sys.argv[1]).read_bytes()
Path("cut.zip").write_bytes(whole[: len(whole) // 2])

small = {"agent.json": '{"language": "en"}', "intents/a.json": '{"name": "a"}'}
Path("flipped.zip").write_bytes(stored("flipped.zip", small).replace(b'"en"', b'"de"'))
stored("escape.zip", {"../agent.json": "{}"})

bomb = bytearray(stored("bomb.zip", small))
unpacked_size = bomb.index(b"PK\x01\x02") + 24
struct.pack_into("<I", bomb, unpacked_size, 600 << 20)
Path("bomb.zip").write_bytes(bomb)
