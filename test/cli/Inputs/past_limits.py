"""Writes inputs that are past each limit, or that stand for far more than they hold."""

import zipfile
from pathlib import Path

MEGABYTE = 1 << 20


def write(path, text):
    Path(path).parent.mkdir(exist_ok=True)
    Path(path).write_text(text)


def archive(path, sizes):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as file:
        for name, size in sizes.items():
            file.writestr(name, b" " * size)


DEEP = 100_000
write("json/agent.json", '{"language": "en", "a": ' + "[" * DEEP + "]" * DEEP + "}")
write("json/intents/a.json", '{"name": "a"}')
write("yaml/domain.yml", "intents: " + "[" * DEEP + "]" * DEEP)
write("deep.xmi", "<generator:Bot>" + "<flows>" * DEEP + "</flows>" * DEEP + "</generator:Bot>")

aliases = "intents: [a]\nl0: &l0 [x, x]\n"
aliases += "".join(f"l{n + 1}: &l{n + 1} [*l{n}, *l{n}]\n" for n in range(60))
write("aliases/domain.yml", aliases)
write("padded/domain.yml", "# " + "x" * 20 * MEGABYTE + "\n" + aliases)
write("loop/domain.yml", "intents: &self [*self]\n")

archive("file.zip", {"domain.yml": 65 * MEGABYTE})
archive("unpacked.zip", {f"{n}.json": 60 * MEGABYTE for n in range(9)})
archive("entries.zip", {f"{n}.json": 0 for n in range(100_001)})
archive("outside.zip", {"bot/../../domain.yml": 1})
archive("absolute.zip", {"/domain.yml": 1})
archive("windows.zip", {"..\\domain.yml": 1})

write("one.ts", 'import "two.ts"\n')
write("two.ts", 'import "./one.ts"\n')
write("wide.ts", 'agent A { intent I { says "a", "b", "c" reply "r" } flow F { repeat 40 { I } } }')
