"""The command line: `cdtutor [FOLDER]`, and the commands that `_COMMANDS` names."""

import argparse
import io
import sys
from collections.abc import Sequence
from importlib import import_module

from cdtutor.cli.flags import as_flag
from cdtutor.errors import SPELLING, InputError

_COMMANDS = ("compare", "worksheet", "grade", "site")


def main(argv: Sequence[str] | None = None) -> int:
    """Run one command. Each is a module here with `add_arguments` and `run`."""
    arguments = list(sys.argv[1:] if argv is None else argv)
    name = arguments.pop(0) if arguments and arguments[0] in _COMMANDS else None
    command = import_module(f"cdtutor.cli.{name or 'course'}")
    parser = argparse.ArgumentParser(
        prog=f"cdtutor {name}" if name else "cdtutor", description=command.__doc__
    )
    command.add_arguments(parser)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # A Windows pipe cannot otherwise take χ².
    spelling = SPELLING.set(as_flag)
    try:
        return int(command.run(parser.parse_args(arguments)))
    except InputError as error:
        print(f"{parser.prog}: {error}", file=sys.stderr)
    except BrokenPipeError:
        sys.stderr.close()  # The reader, such as `head`, has all that it wants.
    except OSError as error:
        print(f"{parser.prog}: {error.filename or ''}: {error.strerror}", file=sys.stderr)
    except KeyboardInterrupt:
        return 130
    finally:
        SPELLING.reset(spelling)
    return 1
