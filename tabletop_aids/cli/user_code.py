"""Classes that the command line names as `FILE.py:Class`.

Only a command's own arguments come here. No save, data file or request can name code to run.
"""

import functools
import hashlib
import importlib.util
import re
import sys
import traceback
from pathlib import Path
from types import ModuleType

from tabletop_aids.errors import FileError, OptionError, Problem, quoted
from tabletop_aids.files import resolve_path
from tabletop_aids.kernel.contract import AnyRules
from tabletop_aids.kernel.names import join_words
from tabletop_aids.play.house.rule import HouseRule, check_house_rule_class
from tabletop_aids.play.registry import check_ruleset_class, ruleset

_CODE = re.compile(r"(.+\.py)(?::(\w*))?", re.IGNORECASE)


def ruleset_class(name: str) -> type[AnyRules]:
    """Give an installed ruleset by its name, or one of your own as `FILE.py:Class`."""
    return check_ruleset_class(_class_in_file(name)) if _CODE.fullmatch(name) else ruleset(name)


def house_rule_class(name: str) -> type[HouseRule]:
    return check_house_rule_class(_class_in_file(name))


def code_file(name: str) -> str | None:
    """Give the file in `FILE.py:Class`, or `None` for any other name."""
    return found[1] if (found := _CODE.fullmatch(name)) else None


def _class_in_file(name: str) -> object:
    if not (found := _CODE.fullmatch(name)):
        raise OptionError(f"name a class as FILE.py:Class, not as {quoted(name)}")
    module = _run_file(resolve_path(found[1]).absolute())
    if not hasattr(module, found[2] or ""):
        classes = {key: value for key, value in vars(module).items() if isinstance(value, type)}
        own = [key for key, value in classes.items() if value.__module__ == module.__name__]
        raise OptionError(
            f"{quoted(name)} names no class. Write FILE.py:Class; the classes in that file are "
            f"{join_words(own)}"
        )
    return getattr(module, found[2])


@functools.cache
def _run_file(file: Path) -> ModuleType:
    import cloudpickle

    # The name must not shadow an installed module, whatever the file is called.
    name = f"user_code_{hashlib.sha256(bytes(file)).hexdigest()[:12]}"
    spec = importlib.util.spec_from_file_location(name, file)
    if not file.is_file() or spec is None or spec.loader is None:
        raise FileError(Problem("cannot-read", "there is no such Python file"), file)
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    sys.path.append(str(file.parent))  # so that it can import the files beside it
    try:
        spec.loader.exec_module(module)
    except Exception as error:
        frames = traceback.extract_tb(error.__traceback__)
        lines = [frame.lineno for frame in frames if frame.filename == str(file)]
        line = lines[-1] if lines else getattr(error, "lineno", None)
        message = f"the code failed with {type(error).__name__}: {error}"
        raise FileError(Problem("invalid", message, line), file) from error
    cloudpickle.register_pickle_by_value(module)  # worker processes cannot import it
    return module
