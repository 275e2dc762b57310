"""The network: a shared encoder, [z1, z2, z2 - z1], fusion at three scales, and voxel-wise heads."""

import torch
from torch import Tensor, nn

SPACING_MM = 1.5
WINDOW_HU = (-1000.0, 400.0)
WIDTHS = (16, 32, 48)
HEADS = ("baseline lesion", "follow-up lesion", "change")


def normalise(hu: Tensor) -> Tensor:
    low, high = WINDOW_HU
    return (hu.clamp(low, high) - low) * (2 / (high - low)) - 1


def block(inputs: int, outputs: int, kernel: int = 3, stride: int = 1) -> nn.Module:
    # Batch norm folds into the convolution at export, so no result depends on a tile's own statistics.
    convolution = nn.Conv3d(inputs, outputs, kernel, stride, (kernel - 1) // 2, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm3d(outputs), nn.ReLU(inplace=True))


class DeltaMed(nn.Module):
    """Takes two aligned [N, 1, D, H, W] patches, each side a multiple of 8, and gives logits for HEADS."""

    def __init__(self, difference: bool = True) -> None:
        super().__init__()
        self.difference = difference
        fine, middle, coarse = WIDTHS
        self.encoder = nn.ModuleList(
            [
                nn.Sequential(block(1, fine, 4, 2), block(fine, fine)),
                nn.Sequential(block(fine, middle, 3, 2), block(middle, middle)),
                nn.Sequential(block(middle, coarse, 3, 2), block(coarse, coarse)),
            ]
        )
        self.fusion = nn.ModuleList([block((2 + difference) * width, width, 1) for width in WIDTHS])
        # Cheap at this scale, and they let the network see around a mass.
        self.context = nn.ModuleList([block(coarse, coarse), block(coarse, coarse)])
        self.up = nn.ModuleList([block(coarse, middle, 1), block(middle, fine, 1)])
        self.decoder = nn.ModuleList(
            [nn.Sequential(block(middle, middle), block(middle, middle)), block(fine, fine)]
        )
        self.heads = nn.ConvTranspose3d(fine, len(HEADS), 2, 2)
        # Lesions are rare: starting near that prior saves the first few hundred steps.
        nn.init.constant_(self.heads.bias, -4.0)

    def forward(self, baseline: Tensor, followup: Tensor) -> Tensor:
        features = torch.cat([baseline, followup])
        fused = []
        for encode, fuse in zip(self.encoder, self.fusion, strict=True):
            features = encode(features)
            z1, z2 = features.chunk(2)
            fused.append(fuse(torch.cat([z1, z2, z2 - z1] if self.difference else [z1, z2], dim=1)))
        decoded = fused.pop()
        for widen in self.context:
            decoded = decoded + widen(decoded)
        for up, decode in zip(self.up, self.decoder, strict=True):
            decoded = decode(fused.pop() + nn.functional.interpolate(up(decoded), scale_factor=2.0))
        return self.heads(decoded)


class Probabilities(nn.Module):
    """The exported form."""

    def __init__(self, network: DeltaMed) -> None:
        super().__init__()
        self.network = network

    def forward(self, baseline: Tensor, followup: Tensor) -> Tensor:
        return torch.sigmoid(self.network(baseline, followup))
