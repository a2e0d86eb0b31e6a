"""The build of PTA under test, and the options that choose it."""

from __future__ import annotations

import argparse
import re
from dataclasses import dataclass
from pathlib import Path

from .tiers import CHECKED_TIERS

ROOT = Path(__file__).resolve().parents[2]


@dataclass(frozen=True)
class Build:
    folder: Path
    llvm: str  # the major version

    @property
    def pta(self) -> Path:
        return self.folder / "bin/pta"

    @property
    def plugin(self) -> Path:
        return self.folder / "lib/libPTA.so"


def find_build(text: str) -> Build:
    folder = Path(text).resolve()
    cache = folder / "CMakeCache.txt"
    version = cache.exists() and re.search(r"^LLVM_DIR:.*llvm-(\d+)", cache.read_text(), re.M)
    if not version or not (build := Build(folder, version[1])).pta.exists():
        raise argparse.ArgumentTypeError(f"{folder} holds no build of PTA against Debian's LLVM")
    return build


def comma_list(text: str) -> list[str]:
    return [word.strip() for word in text.split(",") if word.strip()]


def add_build_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--build", type=find_build, default=str(ROOT / "build"), metavar="DIR",
                        help="PTA's build folder (default: build)")
    parser.add_argument("--tiers", type=comma_list, default=CHECKED_TIERS, metavar="A,B",
                        help=f"default: {','.join(CHECKED_TIERS)}")
