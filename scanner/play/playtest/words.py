"""A playtest's figures and warnings as text, in a template's wording."""

from dataclasses import dataclass, replace
from typing import Self

from scanner.play.playtest.flaws import Flaw
from templates.messages.language import language
from templates.town.fields import parse_track
from templates.town.language_files import read_language, translated
from templates.town.loader import built_in
from templates.town.model import Template
from templates.town.variant import part_badges
from templates.wording.phrases import plan_text


@dataclass(frozen=True)
class Words:
    template: Template

    @classmethod
    def spoken(cls, template: Template) -> Self:
        """For the terminal, the JSON and the page, which a town's wording does not change."""
        look = replace(template.look, wording=read_language(language()).texts, chosen_language=language())
        return cls(replace(template, look=look))

    def __call__(self, key: str, /, **fills: object) -> str:
        return self.template.look.word(f"playtest_{key}", **fills)

    def common(self, key: str) -> str:
        """A word that the sheet or the cards have too."""
        badge = part_badges(self.template.rules).get(key)
        return self.template.look.word(badge.word if badge else key)

    @property
    def built_in_name(self) -> str:
        return translated(built_in(self.template.base).look, self.template.look.language).title

    def number(self, value: float, decimals: int = 1) -> str:
        text = f"{round(value, decimals) + 0.0:.{decimals}f}"
        return text.replace(".", self("decimal_mark")).replace("-", "−")

    def share(self, value: float) -> str:
        return self("percent", number=self.number(100 * value, 0))

    def plan(self, plan_id: str) -> str:
        return plan_text(
            self.template, next(plan for plan in self.template.rules.plans if plan.id == plan_id)
        )

    def track(self, track: str) -> str:
        box = parse_track(track)
        if box.street:
            return self("parks_of_street", street=box.street)
        return self("estates_of_size", size=box.size) if box.size else self.common(box.key)

    def strategy(self, name: str) -> str:
        return self("balanced") if name == "balanced" else self.common(name)

    def flaw(self, flaw: Flaw) -> str:
        name = {"plan": self.plan, "track": self.track}.get(flaw.about, self.strategy)(flaw.subject)
        fills = {
            key: self.share(value) if key.endswith("share") else self.number(value, 0)
            for key, value in flaw.facts.items()
        }
        return self(flaw.wording, id=flaw.subject, name=name, **fills)
