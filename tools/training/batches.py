"""From a batch of sheets to each network's loss. Every sheet is shown a little differently each time."""

from functools import cache

import torch
from torch import Tensor, nn
from torch.nn import functional

from scanner.vision.ink.spelling import ALPHABET, spellings
from scanner.vision.ink.views import MARK_SIZE, MARK_SUPERSAMPLING, NUMBER_SIZE, PEN_MAP_SHRINK
from scanner.vision.ink.vocabulary import MARK_LOOKS, NUMBER_LOOKS
from tools.training.networks import WHITE
from tools.training.supply import Batch

CLOSE_UP_SHARE = 0.25
WITHOUT_PEN_MAP = 0.08  # of the sheets, so that ink which the pen network misses is still read
FOUND_WEIGHT = 2.0  # to miss ink is worse than to see it where there is none
LONGEST_SPELLING = 3
WARP_GRID = (3, 4)


def _recoloured(pictures: Tensor) -> Tensor:
    """Darkness is mixed between the channels, and made stronger or weaker."""
    count, device = len(pictures), pictures.device
    mixing = torch.eye(3, device=device) + 0.06 * torch.randn(count, 3, 3, device=device)
    mixing *= torch.exp(0.14 * torch.randn(count, 1, 1, device=device)) / mixing.sum(2, keepdim=True)
    darkness = WHITE - pictures
    mixed = sum(darkness[..., channel, None] * mixing[:, None, None, :, channel] for channel in range(3))
    return (WHITE - mixed).clamp(0, 255)  # type: ignore[union-attr]


def _crops(sheets: Tensor, views: Tensor, size: tuple[int, int], unsteadiness: float) -> Tensor:
    """`views` is sheets × fields × (left, top, width, height), in pixels."""
    (count, fields, _), (width, height), device = views.shape, size, views.device
    frames = torch.eye(2, 3, device=device) + unsteadiness * torch.randn(count * fields, 2, 3, device=device)
    x, y = ((2 * torch.arange(side, device=device) + 1) / side - 1 for side in size)
    warps = 0.5 * unsteadiness * torch.randn(count * fields, 2, *WARP_GRID, device=device)
    frames = frames[..., None, None]
    grid = frames[:, :, 0] * x + frames[:, :, 1] * y[:, None] + frames[:, :, 2]
    grid = grid + functional.interpolate(warps, (height, width), mode="bilinear", align_corners=True)
    views = views.flatten(0, 1)[..., None, None]
    grid = views[:, :2] + views[:, 2:] * (grid + 1) / 2
    grid = torch.stack([grid[:, 0] * (2 / sheets.shape[3]), grid[:, 1] * (2 / sheets.shape[2])], -1) - 1
    crops = functional.grid_sample(
        sheets, grid.reshape(count, -1, width, 2), padding_mode="border", align_corners=False
    )
    return crops.view(count, -1, fields, height, width).transpose(1, 2).flatten(0, 1)


def _scores(network: nn.Module, levels: Tensor) -> Tensor:
    with torch.autocast(levels.device.type, torch.bfloat16):
        scores: Tensor = network(levels.contiguous(memory_format=torch.channels_last))
    return scores.float()


@cache
def _spelt(which: int) -> tuple[Tensor, Tensor]:
    """The symbols and the length of each look's first or last spelling."""
    texts = [spellings(look)[which] for look in NUMBER_LOOKS]
    symbols = [[ALPHABET.index(symbol) for symbol in text.ljust(LONGEST_SPELLING, "0")] for text in texts]
    return torch.tensor(symbols), torch.tensor([len(text) for text in texts])


def number_losses(scores: Tensor, looks: Tensor) -> Tensor:
    steps, looks = scores[:, :, 0].permute(2, 0, 1).log_softmax(2), looks.cpu()
    (symbols, lengths), (padded, padded_lengths) = ((part[looks] for part in _spelt(n)) for n in (0, -1))
    counts = torch.full_like(lengths, len(steps))
    plain, with_zero = (
        functional.ctc_loss(steps, text.to(steps.device), counts, length, reduction="none")
        for text, length in ((symbols, lengths), (padded, padded_lengths))
    )
    return torch.where(
        (padded_lengths > lengths).to(steps.device), -torch.logaddexp(-plain, -with_zero), plain
    )


def losses(networks: nn.ModuleDict, batch: Batch) -> dict[str, Tensor]:
    """One for each pixel of the maps, each number and each mark."""
    varies = float(networks.training)
    pictures = batch["picture"].float()
    pictures = 255 - (_recoloured(pictures) if varies else pictures).permute(0, 3, 1, 2)
    maps, truth = _scores(networks["pen"], pictures), batch["maps"].permute(0, 3, 1, 2) / 255
    map_loss = functional.binary_cross_entropy_with_logits(maps, truth, reduction="none")
    kept = torch.rand(len(maps), 1, 1, 1, device=maps.device) >= WITHOUT_PEN_MAP * varies
    pen = functional.interpolate(
        255 * maps[:, :1].detach().sigmoid() * kept, scale_factor=PEN_MAP_SHRINK, mode="bilinear"
    )
    sheets = torch.cat([pictures, pen], 1)

    whole, close = batch["number_views"].unbind(2)
    views = torch.where(torch.rand_like(whole[..., :1]) < CLOSE_UP_SHARE * varies, close, whole)
    numbers = _scores(networks["numbers"], _crops(sheets, views, NUMBER_SIZE, 0.045 * varies))

    large = (MARK_SIZE[0] * MARK_SUPERSAMPLING, MARK_SIZE[1] * MARK_SUPERSAMPLING)
    crops = _crops(sheets, batch["mark_views"], large, 0.018 * varies)  # a mark's meaning lies in where it is
    marks = _scores(networks["marks"], functional.avg_pool2d(crops, MARK_SUPERSAMPLING))
    of_kind = marks.view(len(marks), -1, len(MARK_LOOKS))[
        torch.arange(len(marks), device=marks.device), batch["kinds"].flatten()
    ]
    return {
        "pen": map_loss * (1 + (FOUND_WEIGHT - 1) * truth),
        "numbers": number_losses(numbers, batch["numbers"].flatten()),
        "marks": functional.cross_entropy(of_kind, batch["marks"].flatten(), reduction="none"),
    }
