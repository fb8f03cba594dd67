import pytest
import torch

from bauform.training.muon import orthogonal
from bauform.training.sketch_variation import spliced


@pytest.mark.parametrize("shape", [(8, 40), (40, 8)])
def test_an_update_keeps_its_directions_and_evens_out_their_strength(shape):
    torch.manual_seed(0)
    left, _, right = torch.linalg.svd(torch.randn(shape), full_matrices=False)
    found = left.T @ orthogonal(left @ torch.logspace(0, -1.3, 8).diag() @ right).float() @ right.T
    assert found.numpy() == pytest.approx(torch.eye(8).numpy(), abs=0.35)


def test_a_splice_holds_a_good_part_of_both_drawings():
    torch.manual_seed(0)
    shares = spliced(torch.zeros(50, 1, 16, 16), torch.ones(50, 1, 16, 16)).mean(dim=(1, 2, 3))
    assert 0.2 < shares.min() < shares.max() < 0.8
