"""Secret forms by mail, with no referee: a salted hash now, and the forms later."""

import hashlib
import re
import secrets

import attrs

from tabletop_aids.errors import OptionError, quoted
from tabletop_aids.files import clean_text

_SALT_DIGITS = 32
_HASH_DIGITS = 64


@attrs.frozen
class Seal:
    """The two codes that let an opponent check, later, that you have not changed your forms.

    Attributes:
        hash: The code to send at once. It gives nothing away.
        salt: A random code to keep secret until you send the forms themselves. Without it, your
            opponent cannot test guesses against the hash.
    """

    hash: str
    salt: str = attrs.field(repr=False)


def seal(text: str) -> Seal:
    """Commit to your forms without showing them, for play by mail.

    Args:
        text: The contents of your forms file. This function does not check them.

    Examples:
        >>> from tabletop_aids import meeting_engagement_builder as meeting
        >>> sealed = meeting.seal("units: {Tiger: 1}")
        >>> meeting.verify("units: {Tiger: 1}", sealed.hash, sealed.salt)
        True
        >>> meeting.verify("units: {Tiger: 2}", sealed.hash, sealed.salt)
        False
    """
    salt = secrets.token_hex(_SALT_DIGITS // 2)
    return Seal(_hash(text, salt), salt)


def verify(text: str, hash: str, salt: str) -> bool:
    """Check that the forms that you were sent are the ones that were sealed.

    Args:
        text: The contents of your opponent's forms file.
        hash: The 64 hexadecimal digits that your opponent sent first.
        salt: The 32 hexadecimal digits that came with the forms.

    Returns:
        Whether the text is the one that was sealed. Line endings, blank lines and spaces at the
        ends of lines are ignored, since mail can change them.

    Raises:
        OptionError: The hash or the salt is not the right number of hexadecimal digits.
    """
    return _hash(text, _hex("the salt", salt, _SALT_DIGITS)) == _hex("the hash", hash, _HASH_DIGITS)


def _hash(text: str, salt: str) -> str:
    lines = (line.rstrip(" \t") for line in clean_text(text).split("\n"))
    sealed = "".join(f"{line}\n" for line in (salt, *lines) if line)
    return hashlib.sha256(sealed.encode(errors="surrogatepass")).hexdigest()


def _hex(what: str, written: str, digits: int) -> str:
    plain = "".join(written.lower().split()) if isinstance(written, str) else ""
    if not re.fullmatch(f"[0-9a-f]{{{digits}}}", plain):
        raise OptionError(f"{what} must be {digits} hexadecimal digits, not {quoted(written)}")
    return plain
