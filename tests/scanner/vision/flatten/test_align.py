import numpy as np
import pytest

from templates.town.loader import load_template
from tools.bench.alignment import misplacements
from tools.simulator.paper import our_blank
from tools.simulator.real_paper import real_papers


@pytest.mark.parametrize("layout", [1, 2])
@pytest.mark.parametrize("name", ["01457-curled-shadow", "12675-fewfold-shadow", "01457-crumpleshard-bright"])
def test_fields_are_followed_across_real_paper(shared, name, layout):
    (paper,) = (paper for paper in real_papers(shared, "dev") if paper.file.stem == name)
    errors, _ = misplacements(our_blank(load_template(), layout=layout), paper, np.random.default_rng(0))
    assert np.percentile(errors, 95) < 0.8
