"""make_docx.py FILE: a Word file whose step numbers are automatic, in a single-column table."""

import sys
import zipfile

NAMESPACE = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'


def paragraph(text, number=0):
    settings = f'<w:pPr><w:numPr><w:numId w:val="{number}"/></w:numPr></w:pPr>'
    deleted = "<w:del><w:r><w:t>struck out</w:t></w:r></w:del>"
    return f"<w:p>{settings}<w:r><w:t>{text}</w:t></w:r>{deleted}</w:p>"


def row(label, *steps, number=0):
    cell = paragraph(label) + "".join(paragraph(step, number) for step in steps)
    return f"<w:tr><w:tc>{cell}</w:tc></w:tr>"


first = [
    row("US0.001 – Add a field"),
    row("Primary actors: Farmer"),
    row("Pre-condition(s)", "The farmer is signed in"),
    row("Main scenario", "The user presses Add", "The system shows a form", number=1),
    row("Alternative flows"),
    row(
        "Alternative flow no 01",
        "At step 2, the user presses Import",
        "The use case US0.002 “Import” is initiated",
        number=2,
    ),
    row("Exception(s)"),
    row("Exception flow no. 01", "The list cannot be read in step 2", "It says so", number=3),
]
second = [
    row("US0.002- Import fields"),
    row("Main scenario:", "The user picks a file", "The system adds its fields", number=4),
]
body = "".join(f"<w:tbl>{''.join(rows)}</w:tbl>" for rows in (first, second))
level = '<w:lvl w:ilvl="0"><w:start w:val="1"/><w:lvlText w:val="%1."/></w:lvl>'
restart = '<w:lvlOverride w:ilvl="0"><w:startOverride w:val="1"/></w:lvlOverride>'
lists = f'<w:abstractNum w:abstractNumId="0">{level}</w:abstractNum>' + "".join(
    f'<w:num w:numId="{n}"><w:abstractNumId w:val="0"/>{restart}</w:num>' for n in range(1, 5)
)
with zipfile.ZipFile(sys.argv[1], "w") as file:
    document = f"<w:document {NAMESPACE}><w:body>{body}</w:body></w:document>"
    file.writestr("word/document.xml", document[: int(sys.argv[2])] if sys.argv[2:] else document)
    file.writestr("word/numbering.xml", f"<w:numbering {NAMESPACE}>{lists}</w:numbering>")
