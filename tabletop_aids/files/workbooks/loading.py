"""Opening a user's file, which may be text or a workbook."""

import warnings
from collections.abc import Sequence
from typing import TypeAlias, TypeVar

from tabletop_aids.errors import FileError, Problem, TabletopError, quoted
from tabletop_aids.files.csv.text import write_table
from tabletop_aids.files.sheets import Sheet, Workbook
from tabletop_aids.files.text import (
    MAX_BYTES,
    ZIP_START,
    StrPath,
    decode_text,
    read_bytes,
    refuse_army_builder_file,
    too_large,
)
from tabletop_aids.kernel.names import join_words, normalize_name

P = TypeVar("P", bound=StrPath | None)
SheetNames: TypeAlias = str | Sequence[str] | None

MAX_WORKBOOK_BYTES = 32 * 2**20  # which leaves room for pictures

_ODS_TYPE = b"application/vnd.oasis.opendocument.spreadsheet"


def read_document(path: StrPath, *, limit: int = MAX_BYTES, sheet: SheetNames = None) -> str:
    """Read text of at most `limit` bytes, or a `Workbook`, as the content and not the name says."""
    data = read_bytes(path, max(limit, MAX_WORKBOOK_BYTES))
    is_zip = data.startswith(ZIP_START)
    text = _read_workbook(data, path) if is_zip else decode_text(data, path, limit)
    return with_sheets([(text, path)], sheet)[0][0]


def _read_workbook(data: bytes, path: StrPath) -> Workbook:
    refuse_army_builder_file(data, path)
    if len(data) > MAX_WORKBOOK_BYTES:
        raise too_large(MAX_WORKBOOK_BYTES, path)
    try:
        sheets = _sheets(data)
    except FileError as error:
        raise FileError(error.problems, path) from None
    except TabletopError:
        raise
    except Exception as error:  # a damaged part makes the libraries raise errors of many types
        reason = str(error).partition("\n")[0][:200] or type(error).__name__
        message = f"the workbook is damaged or cut off ({reason}); save it again, or save it as CSV"
        raise FileError(Problem("workbook", message), path) from error
    if not sheets:
        raise FileError(Problem("empty", "the workbook's visible sheets are empty"), path)
    return _workbook(sheets)


def with_sheets(documents: Sequence[tuple[str, P]], sheet: SheetNames) -> list[tuple[str, P]]:
    """Go through texts and their paths. A workbook with a sheet named in `sheet` loses the rest."""
    names = [] if sheet is None else sheet if isinstance(sheet, list | tuple) else [sheet]
    wanted = {normalize_name(str(name)): name for name in names}
    texts, offered = [], []
    for text, path in documents:
        sheets = text.sheets if isinstance(text, Workbook) else ()
        offered += [each.name for each in sheets]
        chosen = [each for each in sheets if normalize_name(each.name) in wanted]
        texts.append((_workbook(chosen) if chosen else text, path))
    for key, name in wanted.items():
        if key not in map(normalize_name, offered):
            visible = join_words(map(quoted, offered))
            others = f"the visible sheets with something on them are {visible}"
            reason = others if offered else "only a workbook has sheets"
            problem = Problem("no-sheet", f"there is no sheet {quoted(name)}; {reason}")
            raise FileError(problem, documents[0][1] if len(documents) == 1 else None)
    return texts


def _workbook(sheets: Sequence[Sheet]) -> Workbook:
    texts = (write_table([each.name], (line.cells for line in each.lines)) for each in sheets)
    workbook = Workbook("".join(texts))
    workbook.sheets = tuple(sheets)
    return workbook


def _sheets(data: bytes) -> list[Sheet]:
    # These are slow to import, and most files are text.
    from tabletop_aids.files.workbooks.archive import unpack
    from tabletop_aids.files.workbooks.builder import SheetBuilder
    from tabletop_aids.files.workbooks.ods import ods_sheets
    from tabletop_aids.files.workbooks.xlsx import xlsx_sheets

    parts = unpack(data)
    is_ods = parts.get("mimetype", b"").startswith(_ODS_TYPE)
    if not is_ods and "xl/workbook.xml" not in parts:
        message = "this archive is not a workbook; save the sheet as .xlsx, .ods or CSV"
        raise FileError(Problem("workbook", message))
    builder = SheetBuilder()
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", module="openpyxl")  # of styles and rules that it drops
        found = ods_sheets(parts) if is_ods else xlsx_sheets(parts)
        sheets = [builder.build(name, cells) for name, cells in found]
    return [sheet for sheet in sheets if sheet.lines]
