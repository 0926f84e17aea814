"""The result of a playtest, and its JSON."""

from dataclasses import asdict
from typing import Any

from scanner.play.playtest.figures import Figures
from scanner.play.playtest.results import PlaytestResults
from scanner.play.playtest.words import Words

PLAYTEST_FORMAT = 1
_DECIMALS = 3


class Playtest(PlaytestResults):
    """What bots made of a town. `to_json` has all of it."""

    @property
    def warnings(self) -> list[dict[str, str]]:
        """Each has a `kind`, a `message`, and the `plan`, `track`, `strategy` or `part` it is about."""
        words = Words.spoken(self.template)
        return [
            {"kind": flaw.kind, flaw.about: flaw.subject, "message": words.flaw(flaw)} for flaw in self.flaws
        ]

    def to_json(self) -> dict[str, Any]:
        """What `scanner playtest --json` writes."""
        setting = self.setting
        return {
            "format": PLAYTEST_FORMAT,
            "title": self.template.look.title,
            "note": Words.spoken(self.template)("bots"),
            "games": self.games,
            "extra_games": self.extra_games,
            "players": setting.players,
            "seed": setting.seed,
            "mode": setting.mode,
            "advanced": setting.advanced,
            **_figures(self.figures),
            "judged": self.judged,
            "warnings": self.warnings,
            "built_in": {"template": self.template.base, **_figures(self.built_in)},
        }

    def to_pdf(
        self, *, paper: str = "a4", style: str = "color", font: str | None = None, language: str | None = None
    ) -> bytes:
        """The charts. Raises UsageError."""
        from scanner.play.playtest.pdf import playtest_pdf

        return playtest_pdf(self, paper, style, font, language)


def _figures(figures: Figures) -> dict[str, Any]:
    plain = _plain(asdict(figures))
    feats = plain.pop("feats")
    return {**plain, **feats}


def _plain(value: Any) -> Any:
    if isinstance(value, dict):
        return {str(key): _plain(item) for key, item in value.items()}
    return round(value, _DECIMALS) + 0.0 if isinstance(value, float) else value  # the sum clears a minus zero
