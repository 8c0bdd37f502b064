"""What a visitor has typed into a box, which may have been behind the server at the time."""

from dataclasses import dataclass

_CONTEXT = 20


def as_in_a_box(text: str) -> str:
    """A browser's text box turns every kind of line break into one."""
    return text.replace("\r\n", "\n").replace("\r", "\n")


def bare(text: str) -> str:
    """Two copies of a text are the same whatever a clipboard does to their ends and line breaks."""
    return as_in_a_box(text).strip()


@dataclass(frozen=True)
class TextEdit:
    before: str
    after: str

    def applied_to(self, current: str, separator: str) -> str:
        """Make the same change to what the box should have held.

        A quick visitor can press Next and type before the next note shows. Nothing that they have
        not seen is then deleted, and what they have typed goes at the end.
        """
        before, after, current = self.before, self.after, as_in_a_box(current)
        if current in (before, after):
            return after
        start = _shared_start(before, after)
        kept_at_end = _shared_start(before[start:][::-1], after[start:][::-1])
        end = len(before) - kept_at_end
        inserted = after[start : len(after) - kept_at_end]
        left, right = before[max(start - _CONTEXT, 0) : start], before[end : end + _CONTEXT]
        if start < len(before):
            head, found, tail = current.rpartition(left + before[start:end] + right)
            if found:
                return head + left + inserted + right + tail
        return current + inserted if before else current + separator + inserted


def _shared_start(first: str, second: str) -> int:
    """Count the characters with which both begin."""
    pairs = enumerate(zip(first, second, strict=False))
    return next((at for at, (one, other) in pairs if one != other), min(len(first), len(second)))
