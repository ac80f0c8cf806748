"""Makes an installed tree stand alone: bundle.py PREFIX ENVIRONMENT...

The shared libraries that the programs load from the first conda environment are copied to
lib/tspec, and are then found relative to the programs.
"""

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

PROGRAMS = ["tspecc", "tspec", "tspec-lsp"]
# Packages that are compiled into the programs.
STATIC = ["llvmdev", "antlr-cpp-runtime", "nlohmann_json", "cpp-httplib"]


def libraries_of(program: Path, environment: Path) -> set[Path]:
    listing = subprocess.run(["ldd", program], capture_output=True, text=True, check=True).stdout
    found = map(Path, re.findall(r"=> (.+) \(0x", listing))
    return {path for path in found if path.resolve().is_relative_to(environment)}


def set_search_path(binary: Path, path: str) -> None:
    # Unlike RUNPATH, RPATH comes before LD_LIBRARY_PATH, which may hold other versions.
    subprocess.run(["patchelf", "--force-rpath", "--set-rpath", path, binary], check=True)


def copy_licences(environment: Path, libraries: set[Path], folder: Path) -> None:
    files = {f"lib/{library.name}" for library in libraries}
    for record in (environment / "conda-meta").glob("*.json"):
        package = json.loads(record.read_text())
        if package["name"] in STATIC or files.intersection(package["files"]):
            own = folder / package["name"]
            own.mkdir(parents=True, exist_ok=True)
            summary = f"{package['name']} {package['version']}: {package.get('license')}\n"
            (own / "PACKAGE").write_text(summary)
            if (texts := Path(package["extracted_package_dir"]) / "info/licenses").is_dir():
                shutil.copytree(texts, own, dirs_exist_ok=True)


def main(prefix: Path, *environments: Path) -> None:
    programs = [prefix / "bin" / name for name in PROGRAMS]
    libraries = set().union(*(libraries_of(each, environments[0]) for each in programs))
    for library in libraries:
        copy = prefix / "lib/tspec" / library.name
        # A running program keeps the file that it has open.
        copy.unlink(missing_ok=True)
        shutil.copy(library, copy)
        set_search_path(copy, "$ORIGIN")
    for program in programs:
        set_search_path(program, "$ORIGIN/../lib/tspec")
    for environment in environments:
        copy_licences(environment, libraries, prefix / "share/tspec/licences")


main(*(Path(argument).resolve() for argument in sys.argv[1:]))
