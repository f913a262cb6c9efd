"""The `tabletop` command.

Each module here whose name has no leading underscore is a subcommand. It has a docstring,
`configure(parser)` and `run(args)`, which may return an exit status.
"""

import argparse
import gc
import io
import os
import re
import signal
import sys
from collections.abc import Sequence
from importlib import import_module
from pkgutil import iter_modules
from typing import NoReturn

from rules.engine.refusal import Refusal
from tabletop import __version__

NEGATIVE_DICE = re.compile(r"-[do]?[\d(%]|-df", re.IGNORECASE)


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message}. See “{self.prog} --help”.\n")


def main(argv: Sequence[str] | None = None) -> int:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # on busy cores, numpy's threads slow a sum tenfold
    gc.set_threshold(100_000)  # loading the code or a log makes millions of objects, and little garbage
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")  # names and arrows outrun legacy code pages
    # argparse would take "-1d6" for an option, and a leading space tells it otherwise.
    words = [
        f" {word}" if NEGATIVE_DICE.match(word) else word for word in (sys.argv[1:] if argv is None else argv)
    ]
    args = _parser(words[0] if words else "").parse_args(words or ["--help"])
    # Being stopped unwinds as Ctrl-C does, so that nothing half made is left behind.
    usual = signal.signal(signal.SIGTERM, lambda number, frame: sys.exit(128 + number))
    try:
        status = args.run(args) or 0
        sys.stdout.flush()
        return status
    except Refusal as refusal:
        print(" ".join(refusal.reason.splitlines()), file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        # The reader, such as `head`, has gone. Python flushes again as it exits, so give it somewhere to write.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    finally:
        signal.signal(signal.SIGTERM, usual)


def _parser(chosen: str) -> argparse.ArgumentParser:
    """Only the chosen subcommand is imported, so that rolling a die does not load a web server."""
    parser = _Parser(prog="tabletop", description="A virtual tabletop that knows the rules.")
    subparsers = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    modules = {
        each.name.replace("_", "-"): each.name for each in iter_modules(__path__) if each.name[0] != "_"
    }
    if chosen not in modules:
        parser.add_argument("--version", action="version", version=f"tabletop {__version__}")
    for name in [chosen] if chosen in modules else modules:
        module = import_module(f"{__name__}.{modules[name]}")
        about = module.__doc__ or ""
        subparser = subparsers.add_parser(name, help=about.partition("\n")[0], description=about)
        subparser.set_defaults(run=module.run)
        module.configure(subparser)
    return parser
