"""A teacher's lesson travels inside its link, so the server stores nothing."""

import base64
import zlib

from bayes_app.lessons.lesson import MAX_CHARACTERS, MAX_PACKED, LessonError

MARK = "z."  # no shipped lesson has a dot in its name
_DAMAGED = "The lesson in this link is damaged or cut short. Ask for the whole link."


def pack(text: str) -> str:
    squeezed = zlib.compress(text.encode(errors="replace"), 9)
    packed = MARK + base64.urlsafe_b64encode(squeezed).decode().rstrip("=")
    if len(packed) > MAX_PACKED:
        size = f"{len(packed):,} characters, and a link holds {MAX_PACKED:,}"
        raise LessonError(f"Packed, this lesson takes {size}. Split it in two.")
    return packed


def unpack(packed: str) -> str:
    """Stops at the size limit, however much the data would expand to."""
    stream = zlib.decompressobj()
    try:
        squeezed = base64.urlsafe_b64decode(packed.removeprefix(MARK) + "==")
        text = stream.decompress(squeezed, 4 * MAX_CHARACTERS + 1).decode()
    except (ValueError, zlib.error):
        raise LessonError(_DAMAGED) from None
    if not stream.eof:
        raise LessonError(
            "The lesson in this link is too long." if stream.unconsumed_tail else _DAMAGED
        )
    return text
