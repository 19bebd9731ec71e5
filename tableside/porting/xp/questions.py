"""What an import says to the GM, and what it asks where a file could mean two things."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from django_stubs_ext import StrOrPromise

from rules.refusal import Refusal


class Question(NamedTuple):
    key: str
    wording: str
    choices: Mapping[str, StrOrPromise]
    answer: str


class Unanswered(Refusal):
    def __init__(self, question: Question) -> None:
        super().__init__("{question}", question=question.wording)
        self.question = question


@dataclass
class Dialogue:
    answers: Mapping[str, str] = field(default_factory=dict)
    questions: dict[str, Question] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)  # how it was read, and what was left out
    warnings: list[str] = field(default_factory=list)

    def ask(
        self, key: str, wording: str, choices: Mapping[str, StrOrPromise], likely: str = ""
    ) -> str:
        """The GM's answer, or else the `likely` one. With neither, the import stops here."""
        given = self.answers.get(key, "")
        question = Question(key, wording, choices, given if given in choices else likely)
        self.questions[key] = question
        if not question.answer:
            raise Unanswered(question)
        return question.answer

    def say(self, note: str) -> None:
        if note not in self.notes:
            self.notes.append(note)

    def summary(self) -> dict[str, Any]:
        answers = {key: question.answer for key, question in self.questions.items()}
        return {"notes": self.notes, "warnings": self.warnings, "answers": answers}


def listed(texts: list[str], most: int = 8) -> str:
    shown = [f"“{text[:40]}”" for text in dict.fromkeys(texts)]
    return ", ".join(shown[:most] + ["…"] * (len(shown) > most))
