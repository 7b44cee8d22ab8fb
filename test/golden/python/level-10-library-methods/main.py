import argparse
import logging
import os.path
from collections import OrderedDict
from pathlib import Path
from time import sleep

from cache import Cache

log = logging.getLogger(__name__)


class Recent(OrderedDict):
    def trim(self):
        self.popitem()
        super().popitem()


def main(options: dict, root: Path, cache: Cache):
    options.get("a")
    os.environ.get("HOME")
    cache.get("a")
    names = []
    names.append(", ".join(options))
    os.path.join("a", "b")
    (root / "notes.txt").read_text()
    argparse.ArgumentParser().add_subparsers().add_parser("x").add_argument("y")
    log.info("done")
    sleep(1)
    open("notes.txt").close()
