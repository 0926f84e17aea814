"""A whole playtest: the games asked for, the built-in town's, and those that settle suspicions."""

from collections.abc import Callable, Sequence

from scanner.executor import EXECUTOR, finish
from scanner.play.playtest.figures import figures_of
from scanner.play.playtest.flaws import USUAL_SAMPLE, Flaw, Yardstick, suspected_flaws
from scanner.play.playtest.limits import DEFAULT_GAMES, DEFAULT_PLAYERS, FEWEST_TO_JUDGE, GAMES, PLAYERS
from scanner.play.playtest.report import Playtest
from scanner.play.playtest.series import Fixture, Played, Setting
from scanner.play.playtest.workers import playing
from templates.errors import UsageError
from templates.town.loader import DEFAULT, TemplateSource, built_in, load_template
from templates.town.model import Template

_GAMES_BETWEEN_LOOKS = 8  # fixed, so that the number of cores changes nothing
_MOST_LOOKS = 150

Progress = Callable[[int, int], None]


def playtest(
    template: TemplateSource = DEFAULT,
    *,
    games: int = DEFAULT_GAMES,
    players: int = DEFAULT_PLAYERS,
    seed: int = 0,
    advanced: bool | None = None,
    workers: int = 0,
    progress: Progress | None = None,
) -> Playtest:
    """Let bots play a town, and the built-in town that it extends. One player plays the solo game.

    `advanced` is by default whether the town has advanced plans. `workers` processes share the games, and
    change nothing in the result; as with any use of multiprocessing, a script that asks for some needs
    `if __name__ == "__main__"`. `progress` is given the games done and those known to be needed.
    """
    return finish(run_playtest(load_template(template), games, players, seed, advanced, workers, progress))


async def run_playtest(
    town: Template,
    games: int,
    players: int,
    seed: int = 0,
    advanced: bool | None = None,
    workers: int = 0,
    progress: Progress | None = None,
) -> Playtest:
    for name, value, allowed in (("games", games, GAMES), ("players", players, PLAYERS)):
        if type(value) is not int or value not in allowed:
            raise UsageError(
                "option.playtest", about=name, least=allowed[0], most=allowed[-1], name=name, value=value
            )
    if advanced is None:
        advanced = any(plan.advanced for plan in town.rules.plans)
    setting = Setting(town.rules, players, seed, advanced)
    usual = setting._replace(rules=built_in(town.base).rules)
    settings = list(dict.fromkeys((setting, usual)))
    judged = games >= FEWEST_TO_JUDGE
    length = max(games, USUAL_SAMPLE[0], USUAL_SAMPLE[1] // players) if judged else games
    done = 0
    with playing(workers) as play:

        async def results(fixtures: Sequence[Fixture]) -> list[Played]:
            nonlocal done
            total, finished = done + len(fixtures), []
            for game in play(fixtures):
                done += 1
                if progress:
                    progress(done, total)
                finished.append(game)
                await EXECUTOR.side.pause()
            return finished

        played = await results([Fixture(each, number) for each in settings for number in range(length)])
        own, usual_games = played[:length], played[-length:]
        yardstick = Yardstick(usual.rules, figures_of(usual, usual_games))
        flaws = suspected_flaws(setting, own, yardstick) if judged else []
        for _ in range(_MOST_LOOKS if judged else 0):
            if not (fixtures := _follow_up(setting, own, flaws)):
                break
            own += await results(fixtures)
            flaws = suspected_flaws(setting, own, yardstick)
    return Playtest(
        town,
        setting,
        games,
        extra_games=len(own) - games,
        figures=figures_of(setting, own[:games]),
        built_in=figures_of(usual, usual_games[:games]),
        flaws=tuple(flaw for flaw in flaws if flaw.proven),
    )


def _follow_up(setting: Setting, games: Sequence[Played], flaws: Sequence[Flaw]) -> list[Fixture]:
    """The next games that bear on what is suspected and not yet proven. None, once all is settled."""
    seen = {plan for game in games if not game.all_planners for plan in game.plans}
    unseen = [plan for plan in setting.plans if plan not in seen]
    open_flaws = [flaw for flaw in flaws if not flaw.proven]
    ordinary = [flaw for flaw in open_flaws if flaw.kind != "never-met"]
    if not (unseen or open_flaws):
        return []
    # A plan that nobody met gets a table where everyone goes for the plans.
    all_planners = not (unseen or ordinary)
    plans = unseen or [flaw.subject for flaw in ordinary or open_flaws if flaw.about == "plan"]
    numbers = range(len(games), len(games) + _GAMES_BETWEEN_LOOKS)
    return [Fixture(setting, number, tuple(plans), all_planners) for number in numbers]
