"""What the policy sees, and its first layer. A saved policy needs this module to load."""

import gymnasium
import torch
from stable_baselines3.common.torch_layers import BaseFeaturesExtractor

#: The policy sees the map within this many squares.
RADIUS = 5


class Features(BaseFeaturesExtractor):
    """One dense layer over the map and the sight line, which is cheap on a CPU."""

    def __init__(self, space: gymnasium.spaces.Dict, width: int = 256) -> None:
        super().__init__(space, width)
        self.map = torch.nn.Linear(gymnasium.spaces.flatdim(space["map"]), width)
        self.sight = torch.nn.Linear(4 * 3 * 2 + 1, width)

    def forward(self, observations: dict[str, torch.Tensor]) -> torch.Tensor:
        sight = observations["sight"]
        # For each direction: which of wall, exit and monster ends the view, and how near it is.
        ends = torch.nn.functional.one_hot(sight[:, 0:12:3].long(), 3).float()
        nearness = ends / (1 + sight[:, 1:12:3, None])
        can_hurl = (sight[:, 13:14] >= 2).float()
        seen = torch.cat([ends.flatten(1), nearness.flatten(1), can_hurl], dim=1)
        return torch.relu(self.map(observations["map"].flatten(1)) + self.sight(seen))
