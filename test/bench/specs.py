"""Made-up specs for the benchmarks."""

import random

ENGLISH = "please could you order book cancel show find the a my table room ticket today".split()
JAPANESE = "予約 注文 お願い します 部屋 切符 今日 明日 確認 取消 café naïve привет".split()


def agent(size: int, words: list[str], phrases_per_intent: int) -> str:
    """It has an entity for each ten intents, and a flow for each two."""
    pick = random.Random(1)

    def sentence() -> str:
        return " ".join(pick.choices(words, k=6))

    parts = ["agent Large {\n"]
    written = number = 0
    while written < size:
        part = ""
        entity = f"E{number // 10}"
        if number % 10 == 0:
            values = ", ".join(f'"{entity} {n}" | "{pick.choice(words)} {n}"' for n in range(5))
            part += f"  entity {entity} {{ {values} }}\n"
        phrases = ",\n      ".join(
            f'"{sentence()} {number}-{n}{" {item}" if n % 2 else ""}"'
            for n in range(phrases_per_intent)
        )
        part += (
            f"  intent I{number} {{\n"
            f'    required item: {entity} ask "{sentence()}?"\n'
            f"    says {phrases}\n"
            f'    reply "{sentence()} {{item}}"\n'
            "  }\n"
        )
        if number % 2:
            part += f"  flow F{number} {{ I{number - 1} optional {{ I{number} }} }}\n"
        parts.append(part)
        written += len(part.encode())
        number += 1
    return "".join(parts) + "}\n"


def form(sizes: list[int], guard: str = "") -> str:
    """One intent with a parameter of each size, and one phrase that gives them all."""
    entities = "".join(
        f"""  entity Of{size} {{ {", ".join(f'"v{value}"' for value in range(size))} }}\n"""
        for size in sorted(set(sizes))
    )
    parameters = "".join(
        f'    required p{n}: Of{size} ask "p{n}?"\n' for n, size in enumerate(sizes)
    )
    phrase = " ".join(f"{{p{n}}}" for n in range(len(sizes)))
    intent = f'  intent Fill {{\n{parameters}    {guard}\n    says "{phrase}" reply "ok"\n  }}\n'
    return f"agent Form {{\n{entities}{intent}}}\n"


def factors(model: str) -> str:
    """`model` is such as "4^15 3^17": fifteen parameters of four values, and seventeen of three."""
    powers = [term.split("^") for term in model.split()]
    return form([int(size) for size, count in powers for _ in range(int(count))])


def switched(slots: int) -> str:
    """A last parameter that, when it is off, forces every other to its first value."""
    forced = " and ".join(f'p{n} == "v0"' for n in range(slots))
    return form([4] * slots + [2], f'when p{slots} == "v1" or ({forced})')


def use_case(number: int) -> str:
    steps = "".join(
        f'a{n}: User "presses button {n}" r{n}: system "shows page {n}"\n' for n in range(4)
    )
    branches = "".join(
        f'exception "Fault {n}" at r{n} {{ system "shows error {n}" resume a{n} }}\n'
        for n in range(3)
    )
    return f"usecase U{number} {{ actors User main {{\n{steps}}}\n{branches}}}\n"


def markdown_use_case(number: int) -> str:
    steps = "".join(
        f"{n}. User presses button {n}\n{n + 1}. The system shows page {n}\n" for n in (1, 3, 5, 7)
    )
    branches = "".join(
        f"* {n}a. Fault {n}.\n  * {n}a1. The system shows an error.\n\n"
        "    Use case resumes at step 1.\n"
        for n in (2, 4, 6)
    )
    return f"## UC{number}: Task {number}\n\n**MSS**\n\n{steps}\n**Extensions**\n\n{branches}\n"


def room(components: int, hubs: int, tag: str = "") -> str:
    groups = [[f"C{tag}_{n}" for n in range(hubs + hub, components, hubs)] for hub in range(hubs)]
    text, body = "", ""
    for hub, group in enumerate(groups):
        text += f"component H{tag}_{hub} {{ provides S{hub} }}\n"
        text += "".join(f"component {name} {{ requires S{hub} }}\n" for name in group)
        body += f"always H{tag}_{hub} sometimes {', '.join(group)} prefers {' > '.join(group)}\n"
    rule = f"where not (C{tag}_10 and C{tag}_{min(21, components - 1)})"
    return f"{text}scenario Room{tag} {{\n{body}{rule} check jaccard > 0.5 }}\n"


def seller(number: int) -> str:
    order = f"Order{number}"
    return (
        f'concept {order} {{ copies: int(1..20) title: text samples ["Emma"] }}\n'
        f"actor Seller{number} {{\n"
        f"serves Sale: Request {{ on request {order} {{ reply inform }} }}\n"
        f"plan Sell {{ with Seller{number}.Sale\n"
        f'send request {order}(copies = 1, title = "Emma") receive inform }} }}\n'
    )


def lines(count: int) -> str:
    parts = (
        f'  entity E{n} {{ "red {n}", "blue {n}" }}\n  intent I{n} {{\n'
        f'    required e: E{n} ask "Which?"\n    says\n      "take {{e}}",\n      "start {n}"\n'
        f'    reply "Here is {{e}}."\n  }}\n  flow F{n} {{ I{n} }}\n\n'
        for n in range(count // 10)
    )
    return f"agent Large {{\n{''.join(parts)}}}\n"
