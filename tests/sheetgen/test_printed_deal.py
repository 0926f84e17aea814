import pytest

from sheetgen.printed_deal import deal_pdf
from templates.dealing.shuffle import deal_game
from templates.errors import UsageError
from templates.town.loader import load_template, template_from_json
from tests.pdf_words import lines_by_page


def words(pdf):
    return [line.text for page in lines_by_page(pdf) for line in sorted(page, key=lambda line: line.box.x)]


def printed_rounds(pdf):
    """Each round's number, then its cards from left to right."""
    rounds = []
    for page in lines_by_page(pdf):
        for label in sorted((line for line in page if line.text == "Round"), key=lambda line: line.box.y):
            row = [line for line in page if 2 < line.box.centre[1] - label.box.centre[1] < 6]
            rounds.append([line.text.lower() for line in sorted(row, key=lambda line: line.box.x)])
    return rounds


@pytest.mark.parametrize(("paper", "height"), [("a4", 297), ("letter", 279.4)])
@pytest.mark.parametrize(("mode", "longest"), [("standard", 35), ("solo", 27), ("aaa", 27)])
def test_the_plans_and_every_round_of_the_longest_game(mode, longest, paper, height):
    template = load_template("ducklings")
    deal = deal_game(template.rules, mode, seed=3, advanced=True)
    pdf = deal_pdf(template, deal, paper=paper)
    assert (
        printed_rounds(pdf)
        == [
            [str(number), *(str(part) for card in cards for part in (card.number, card.effect))]
            + ([str(number // 2)] if mode == "aaa" else [])  # what the AAA scores for a phase in that round
            for number, cards in enumerate(deal.rounds[:longest], 1)
        ]
    )
    assert set(deal.plans) <= set(words(pdf))
    assert max(line.box.bottom for page in lines_by_page(pdf) for line in page) < height - 10
    assert pdf == deal_pdf(template, deal, paper=paper)


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("mode", ["solo", "aaa"])
def test_a_special_card_stands_just_above_its_round(mode, seed):
    deal = deal_game(load_template().rules, mode, seed)
    pages = lines_by_page(deal_pdf(load_template(), deal))
    downwards = [line.text for page in pages for line in sorted(page, key=lambda line: line.box.y)]
    assert len(deal.specials) == (1 if mode == "solo" else 3)
    for special in deal.specials:
        name = "Solo" if mode == "solo" else f"Completed Plan {special.card[-1]}"
        assert downwards[: downwards.index(name)].count("Round") == special.round - 1


def test_the_largest_town_runs_over_more_pages():
    template = template_from_json({"streets": [{"lots": 14}] * 4, "plans": {"inherit": False}})
    assert len(printed_rounds(deal_pdf(template, deal_game(template.rules), style="mono"))) == 58


def test_what_cannot_be_printed():
    classic = load_template()
    with pytest.raises(UsageError, match="expert game cannot be printed"):
        deal_pdf(classic, deal_game(classic.rules, "expert", players=3))
    with pytest.raises(UsageError, match="has no plan 3"):
        deal_pdf(load_template("ducklings"), deal_game(classic.rules))
