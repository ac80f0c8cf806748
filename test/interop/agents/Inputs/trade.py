"""trade.py TOOLS PLATFORM FOLDER: runs the book-trading example, and faulty copies of it."""

import json
import os
import signal
import socket
import subprocess
import sys
import threading
from contextlib import ExitStack, contextmanager
from pathlib import Path

EXAMPLE = Path(__file__).resolve().parents[4] / "examples/book-trading"
SPEC = EXAMPLE / "spec.ts"
# JADE names a class of the JDK that modules have since hidden.
XML_PARSER = "--add-exports=java.xml/com.sun.org.apache.xerces.internal.jaxp=ALL-UNNAMED"
tools, platform, folder = Path(sys.argv[1]), sys.argv[2], Path(sys.argv[3]).resolve()

# Each is an edit of the seller's own code: one for both languages, or Java's and then JavaScript's.
FAULTS = {
    "bulk price starts at 11 copies": [("copies >= 10", "copies > 10")],
    "takes 21 copies": [("copies <= 20", "copies <= 21")],
    "takes any ISBN": [(r'isbn.matches("97[89]\\d{10}")', "true"), (r"97[89]\d{10}", ".*")],
    "refuses the exact amount": [("amount < due", "amount <= due")],
    "change is rounded to whole units": [
        ("* 100) / 100.0", "* 1) / 1.0"),
        ("* 100) / 100", "* 1) / 1"),
    ],
    "gift wrap is free": [("copies * 12 + 3", "copies * 12")],
    "coupon overrides the bulk price": [
        ("copies >= 10", "copies >= 10 && coupon == null"),
        ("copies >= 10", "copies >= 10 && !coupon"),
    ],
    "receipt number is malformed": [('"R-"', '"R"'), ("'R-'", "'R'")],
    "answers a rejection": [
        ("dues.remove(message.getConversationId());\n      }", "reply(message, 7, null);\n      }"),
        ("  return []", "  return ['inform']"),
    ],
    "says nothing to an unknown title": [
        ("reply(message, ACLMessage.REFUSE, null);", ""),
        ("return ['refuse']", "return []"),
    ],
    "bulk price is lost from 14 to 16 copies": [
        ("copies >= 10", "copies >= 10 && (copies < 14 || copies > 16)")
    ],
}


def versions(path, side):
    source = (EXAMPLE / path).read_text()
    yield source
    for name, edits in FAULTS.items():
        right, wrong = edits[side]
        assert source.count(right) == 1, name
        yield source.replace(right, wrong)


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


@contextmanager
def running(*command, **options):
    command = list(map(str, command))
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True, **options) as it:
        try:
            yield it
        finally:
            it.kill()


def start_jade(stack):
    names = []
    for source in versions("jade/src/main/java/Seller.java", 0):
        names.append(f"Seller{len(names)}")
        (folder / f"{names[-1]}.java").write_text(
            source.replace("class Seller", f"class {names[-1]}")
        )
    path = f"{tools}/jars/*:{folder}"
    sources = [f"{name}.java" for name in names]
    subprocess.run(
        ["javac", "-Xlint:all,-path", "-Werror", "-cp", path, *sources], cwd=folder, check=True
    )
    url = f"http://127.0.0.1:{free_port()}/acc"
    options = {
        "-local-host": "127.0.0.1",
        "-host": "127.0.0.1",
        "-local-port": (port := free_port()),
        "-port": port,
        "-platform-id": "shop",
        "-mtps": f"jade.mtp.http.MessageTransportProtocol({url})",
        "-agents": ";".join(f"{name}:{name}" for name in names),
    }
    flags = [word for pair in options.items() for word in pair]
    jade = stack.enter_context(
        running("java", XML_PARSER, "-cp", path, "jade.Boot", *flags, stderr=subprocess.STDOUT)
    )
    assert any("is ready" in line for line in jade.stdout), "JADE did not start"
    threading.Thread(target=jade.stdout.read, daemon=True).start()
    return [f"{name}@shop,{url}" for name in names]


def start_a2a(stack, *arguments):
    environment = os.environ | {"NODE_PATH": str(tools / "node_modules")}
    sellers = []
    for number, source in enumerate(versions("a2a/seller.js", -1)):
        (folder / f"seller{number}.js").write_text(source)
        command = ["node", f"seller{number}.js", 0, *arguments]
        sellers.append(stack.enter_context(running(*command, env=environment)))
    return [seller.stdout.readline().strip() for seller in sellers]


def run(peer, technique, *inputs, timeout=10):
    command = ["tspec", "run", SPEC, *inputs, "--peer", peer, f"--technique={technique}"]
    command += [f"--timeout={timeout}", "-o", folder]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert done.returncode in (0, 3), done.stdout + done.stderr
    cases = json.loads((folder / "run/results.json").read_text())["cases"]
    return [case["name"] for case in cases if case["verdict"] != "passed"], len(cases), done.stdout


def monitor(peer):
    command = ["tspec", "monitor", SPEC, "--peer", peer, "-o", folder]
    with running(*command) as proxy:
        address = proxy.stdout.readline().split()[-1]
        run("".join(peer.rpartition(",")[:2]) + address, "goal")
        proxy.send_signal(signal.SIGINT)
        return proxy.stdout.read().splitlines()[-1]


folder.mkdir(parents=True, exist_ok=True)
with ExitStack() as stack:
    right, *wrong = start_jade(stack) if platform == "jade" else start_a2a(stack, platform[4:])
    failed, count, printed = run(right, "goal,ontology,random")
    assert not failed, printed
    print(f"the right seller passes {count} tests")
    for name, peer in zip(FAULTS, wrong, strict=True):
        patience = 0.5 if "nothing" in name else 10
        finders = [
            each for each in ("goal", "ontology", "random") if run(peer, each, timeout=patience)[0]
        ]
        print(f"{name}: {', '.join(finders) or 'NOT FOUND'}")

    run(wrong[-1], "random")
    shrunk = (folder / "run/failures.ts").rename(folder / "shrunk.ts")
    print(shrunk.read_text())
    assert run(wrong[-1], "goal", shrunk)[0] and not run(right, "goal", shrunk)[0]

    print("monitor, right:", monitor(right))
    print("monitor, wrong:", monitor(wrong[list(FAULTS).index("gift wrap is free")]))

    variants = [
        f"--variant={peer}"
        for name, peer in zip(FAULTS, wrong, strict=True)
        if "nothing" not in name
    ]
    command = [
        "tspec",
        "evolve",
        SPEC,
        "--peer",
        right,
        *variants,
        "--fresh",
        "-j8",
        "--generations=30",
        "-o",
        folder,
    ]
    print(subprocess.check_output(command, text=True).splitlines()[-1])
