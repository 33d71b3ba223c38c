"""What `check` returns."""

from dataclasses import dataclass

from .markup import GREEN, GREY, ORANGE, block, panel, paragraph, prose

NOT_ATTEMPTED = "not_attempted"


@dataclass(frozen=True)
class Finding:
    name: str
    advice: str


@dataclass(frozen=True, repr=False)
class Verdict:
    exercise: str
    passed: bool
    mistake: str | None  # a short name; several are joined by "+"; None if right or unrecognized
    advice: tuple[str, ...]  # paragraphs
    evidence: str = ""  # a failing input and what came of it, shown as it is

    @property
    def status(self) -> str:
        if self.passed:
            return "✓ passed"
        return "○ not attempted" if self.mistake == NOT_ATTEMPTED else "✗ not right yet"

    @property
    def message(self) -> str:
        parts = [f"{self.exercise}: {self.status}", *self.advice, self.evidence]
        return "\n\n".join(filter(None, parts))

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        return self.message

    def _repr_html_(self) -> str:
        colour = GREEN if self.passed else GREY if self.mistake == NOT_ATTEMPTED else ORANGE
        lines = [f"<b>{prose(f'`{self.exercise}`: {self.status}')}</b>", *map(prose, self.advice)]
        evidence = block(self.evidence, whole_words=True) if self.evidence else ""
        return panel("".join(map(paragraph, lines)) + evidence, colour)
