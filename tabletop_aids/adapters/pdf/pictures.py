"""The pictures on cards: which file of a folder is whose, and making it ready for a PDF."""

import io
import unicodedata
import warnings
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from tabletop_aids.display import CardFace
from tabletop_aids.errors import FileError, OptionError, Problem, quoted
from tabletop_aids.files import StrPath, resolve_path, warn
from tabletop_aids.files.text import read_bytes, too_large
from tabletop_aids.files.writing import is_same_file
from tabletop_aids.kernel.names import join_words

if TYPE_CHECKING:
    from reportlab.lib.utils import ImageReader

MAX_BYTES = 50_000_000
MAX_PIXELS = 64_000_000
_STORED_SIZE = (800, 800)  # about 400 dots an inch across a card
_ENDINGS = (".png", ".jpg", ".jpeg")
_UNSTROKED = str.maketrans("łøđħı", "lodhi")
_SPELLED_OUT = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "ø": "oe", "å": "aa", "æ": "ae"})


def pictures_for(
    faces: Sequence[CardFace], folder: StrPath, output: StrPath
) -> list["ImageReader | None"]:
    """Give each face its picture, and warn of those that have none."""
    files = _files_in(folder)
    if any(is_same_file(resolve_path(output), file) for file in files):
        raise OptionError(f"{quoted(str(output))} is one of the pictures; name another file")
    names = {face.name for face in faces}
    with_decks = [f"{face.deck} {face.name}" if face.deck else face.name for face in faces]
    named = _matched(files, names.union(with_decks))
    chosen = [
        named.get(longer if longer in named and longer not in names else face.name)
        for face, longer in zip(faces, with_decks, strict=True)
    ]
    loaded = {file: _loaded(file) for file in dict.fromkeys(chosen) if file}
    if bare := {face.name: None for face, file in zip(faces, chosen, strict=True) if not file}:
        spare = [quoted(file.name) for file in files if file not in named.values()]
        message = f"there is no PNG or JPEG picture for {join_words(map(quoted, bare))}"
        warn(message + (f". No card is named like {join_words(spare)}" if spare else ""), folder)
    return [loaded[file] if file else None for file in chosen]


def _files_in(folder: StrPath) -> list[Path]:
    try:
        return sorted(
            file
            for file in resolve_path(folder).iterdir()
            # macOS leaves a hidden "._Tiger.png" beside each file on a memory stick.
            if file.suffix.lower() in _ENDINGS and not file.name.startswith("._") and file.is_file()
        )
    except (OSError, ValueError) as error:
        message = f"cannot read the folder of pictures: {getattr(error, 'strerror', error)}"
        raise FileError(Problem("cannot-read", message), folder) from error


def _spellings(name: str) -> list[str]:
    """Give the forms in which names are compared, from the strictest to the loosest."""
    name = unicodedata.normalize("NFC", name)
    folded = name.casefold()
    bare = (unicodedata.normalize("NFKD", folded.translate(t)) for t in (_UNSTROKED, _SPELLED_OUT))
    return [name, folded, *("".join(c for c in each if c.isalnum() or c == "+") for each in bare)]


def _matched(files: Sequence[Path], names: set[str]) -> dict[str, Path]:
    """Give each file to the name that it spells most closely."""
    spelled: dict[tuple[int, str], list[str]] = {}
    for name in sorted(names):
        for key in enumerate(_spellings(name)):
            spelled.setdefault(key, []).append(name)
    named: dict[str, Path] = {}
    for file in files:
        keys = (key for key in enumerate(_spellings(file.stem)) if key[1] and key in spelled)
        if (closest := next(keys, None)) is None:
            continue
        name, *others = spelled[closest]
        if others:
            cards = join_words(map(quoted, spelled[closest]), "or")
            raise _refusal(f"this could be the picture for {cards}; rename it or a card", file)
        if named.setdefault(name, file) != file:
            other = quoted(named[name].name)
            raise _refusal(f"this and {other} are both named after {quoted(name)}; keep one", file)
    return named


def _loaded(file: Path) -> "ImageReader":
    """Give a picture upright, on white, and no finer than a printer needs."""
    from PIL import Image, ImageOps
    from reportlab.lib.utils import ImageReader

    if len(data := read_bytes(file, MAX_BYTES)) > MAX_BYTES:
        raise too_large(MAX_BYTES, file)
    try:
        with warnings.catch_warnings(action="ignore"):  # of odd metadata, and of a size we refuse
            image: Image.Image = Image.open(io.BytesIO(data), formats=("PNG", "JPEG"))
            if image.width * image.height > MAX_PIXELS:
                raise Image.DecompressionBombError
            image.draft(None, _STORED_SIZE)
            ImageOps.exif_transpose(image, in_place=True)
            if image.mode.startswith("I"):  # 16 bits of grey, which `convert` would clip
                image = image.point(lambda level: level / 257).convert("L")
            if image.mode != "CMYK":  # a PDF holds inks as they are
                image = image.convert("RGBA")
            image.thumbnail(_STORED_SIZE)
    except Image.DecompressionBombError:
        raise _refusal(f"the picture is past the limit of {MAX_PIXELS:,} pixels", file) from None
    except Exception as error:  # a damaged picture fails in the decoder in many ways
        raise _refusal("this is not a PNG or JPEG picture, or it is damaged", file) from error
    if image.mode == "RGBA":
        paper = Image.new("RGBA", image.size, "white")
        image = Image.alpha_composite(paper, image).convert("RGB")
    stored = io.BytesIO()
    image.save(stored, "JPEG", quality=92, subsampling=0, comment=b"")
    return ImageReader(io.BytesIO(stored.getvalue()))


def _refusal(message: str, file: Path) -> FileError:
    return FileError(Problem("picture", message), file)
