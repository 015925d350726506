"""The command line. A command's flags and help come from its function, in `_commands/`."""

import atexit
import codecs
import gc
import inspect
import os
import sys
import unicodedata
from collections.abc import Callable
from typing import Annotated, Any

from cyclopts import App, CycloptsError, Parameter

import banquete as bq
from banquete import _printing
from banquete._commands.arguments import Out
from sims.interrupts import ctrl_c_was_pressed, remember_ctrl_c

app = App(
    "banquete",
    "A Monte Carlo strategy and balance analyzer. Start with: banquete study",
    version=f"Banquete {bq.__version__}",
    help_format="plaintext",
    default_parameter=Parameter(negative=(), json_list=False, allow_repeating=True),
    print_error=False,
    exit_on_error=False,
    suppress_keyboard_interrupt=False,
    result_action="return_value",
)

_JSON = inspect.Parameter(
    "json", inspect.Parameter.KEYWORD_ONLY, default=False, annotation=Annotated[bool, Parameter(help="Print JSON.")]
)


def _add(function: Callable[..., object], show: Callable[..., None], has_json: bool = False) -> None:
    """Adds a function as a command, which prints the result and writes under runs/, not to a temporary folder."""
    name = function.__name__
    parameters = [
        parameter.replace(default=f"runs/{name}-{{id}}") if parameter.annotation is Out else parameter
        for parameter in inspect.signature(function).parameters.values()
    ]
    signature = inspect.Signature([*parameters, _JSON] if has_json else parameters)

    def command(*positional: object, **flags: object) -> None:
        given = signature.bind(*positional, **flags)
        given.apply_defaults()
        keywords = {name: value for name, value in given.kwargs.items() if name != _JSON.name}
        show(function(*given.args, **keywords), given.arguments)

    command.__signature__ = signature  # type: ignore[attr-defined]
    command.__doc__ = function.__doc__
    command.__annotations__ = {parameter.name: parameter.annotation for parameter in signature.parameters.values()}
    app.command(command, name=name, sort_key=len(list(app)))


_add(bq.study, _printing.report)
_add(bq.simulate, _printing.run)
_add(bq.report, _printing.report)
_add(bq.compare, _printing.report)
_add(bq.sweep, _printing.report)
_add(bq.price, _printing.report)
_add(bq.balance, _printing.report)
_add(bq.tournament, _printing.report)
_add(bq.tune, _printing.new_player)
_add(bq.train, _printing.new_player)
_add(bq.play, _printing.nothing)
_add(bq.prototype, _printing.as_it_is)
_add(bq.playtests, _printing.playtests)
_add(bq.replay, _printing.replay, has_json=True)
_add(bq.advise, _printing.advice, has_json=True)
_add(bq.rules, _printing.ruleset, has_json=True)
_add(bq.players, _printing.players)
_add(bq.export, _printing.files)


def _nearest_letter(error: Any) -> tuple[bytes, int]:
    """Gives the nearest ASCII for a letter that the output's encoding lacks. A minus sign above all must survive."""
    letter = error.object[error.start]
    alike = dict(zip("−–—×≈“”«»‘’→…", [*"---x~", *'""""', *"''", "->", "..."]))
    if "\udc80" <= letter <= "\udcff":  # a byte of a file's name
        return os.fsencode(letter), error.start + 1
    nearest = alike.get(letter) or unicodedata.normalize("NFKD", letter)
    return nearest.encode("ascii", "ignore") or b"?", error.start + 1


def main() -> None:
    gc.set_threshold(100_000)  # the usual sweeps for garbage slow the loading of the libraries
    # No work here gains from threaded linear algebra, and its idle threads spin on cores that games need.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    os.environ.setdefault("VECLIB_MAXIMUM_THREADS", "1")  # on macOS, threadpoolctl cannot limit Accelerate later
    # A worker's arrays come and go by the thousand, and memory that is handed back must be faulted in again.
    os.environ.setdefault("MALLOC_TRIM_THRESHOLD_", str(200 << 20))
    os.environ.setdefault("MALLOC_MMAP_THRESHOLD_", str(32 << 20))
    os.environ.setdefault("ARROW_DEFAULT_MEMORY_POOL", "system")
    atexit.register(gc.freeze)  # a last scan of our libraries' objects would take a quarter of a short command
    codecs.register_error("nearest", _nearest_letter)
    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(errors="nearest")  # type: ignore[union-attr]
    remember_ctrl_c()

    try:
        app()
        sys.stdout.flush()
    except BrokenPipeError:  # the reader has had enough, as `head` does
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
    except BaseException as error:
        code = error.code if isinstance(error, SystemExit) else None
        if code == 130 or (ctrl_c_was_pressed() and code != 0):
            print("\nStopped. The games so far are kept: run the same command again to finish.", file=sys.stderr)
            sys.exit(130)
        if not isinstance(error, bq.BanqueteError | CycloptsError | OSError):  # the last, as when a disk is full
            raise
        print(f"banquete: {error}", file=sys.stderr)
        sys.exit(2 if isinstance(error, bq.InputError | CycloptsError) else 1)
