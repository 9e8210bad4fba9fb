"""A DINOv2 checkpoint in our own transformer. Importing transformers for it would take 3 s and 300 MB."""

import json
import math
from pathlib import Path

import torch
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.nn import functional

from layoutsmith.core.transformer import Shape, Stack


class _Gate(nn.Module):
    """The giant model's SwiGLU."""

    def forward(self, both: Tensor) -> Tensor:
        gate, value = both.chunk(2, -1)
        return functional.silu(gate) * value


class Dino(nn.Module):
    def __init__(self, folder: Path, side: int) -> None:
        """For square pictures of `side` pixels."""
        super().__init__()
        about, saved = json.loads((folder / "config.json").read_bytes()), load_file(folder / "model.safetensors")
        width, depth, patch = about["hidden_size"], about["num_hidden_layers"], about["patch_size"]
        gated = about.get("use_swiglu_ffn", False)
        up, down = ("mlp.weights_in", "mlp.weights_out") if gated else ("mlp.fc1", "mlp.fc2")
        parts = {"before_attention": "norm1", "before_mlp": "norm2", "mlp.0": up}
        scaled = {"out": ("attention.output.dense", "layer_scale1"), "mlp.2": (down, "layer_scale2")}
        inner = saved[f"encoder.layer.0.{down}.weight"].shape[1]
        with torch.device("meta"):
            self.patches = nn.Conv2d(3, width, patch, patch)
            self.stack = Stack(Shape(width, about["num_attention_heads"], 0, depth, about["mlp_ratio"], 0), depth)
            for block in self.stack.blocks:
                bend = _Gate() if gated else nn.GELU()
                block.mlp = nn.Sequential(nn.Linear(width, inner * (1 + gated)), bend, nn.Linear(inner, width))
        state = {}
        for end in ("weight", "bias"):
            state[f"patches.{end}"] = saved[f"embeddings.patch_embeddings.projection.{end}"].clone()
            state[f"stack.norm.{end}"] = saved[f"layernorm.{end}"].clone()
            for n in range(depth):
                ours, its = f"stack.blocks.{n}", f"encoder.layer.{n}"
                state |= {f"{ours}.{a}.{end}": saved[f"{its}.{b}.{end}"].clone() for a, b in parts.items()}
                three = [saved[f"{its}.attention.attention.{one}.{end}"] for one in ("query", "key", "value")]
                state[f"{ours}.qkv.{end}"] = torch.cat(three)
                for name, (layer, scale) in scaled.items():
                    factors = saved[f"{its}.{scale}.lambda1"]
                    state[f"{ours}.{name}.{end}"] = torch.einsum("i,i...->i...", factors, saved[f"{its}.{layer}.{end}"])
        self.load_state_dict(state, assign=True)
        for module in self.stack.modules():
            if isinstance(module, nn.LayerNorm):
                module.eps = about["layer_norm_eps"]

        places = saved["embeddings.position_embeddings"]
        grid = places[:, 1:].mT.unflatten(-1, (math.isqrt(places.shape[1]), -1))
        self.places = nn.Parameter(functional.interpolate(grid, side // patch, mode="bicubic"))
        self.first = nn.Parameter(saved["embeddings.cls_token"] + places[:, :1])
        self.eval().requires_grad_(False)

    def forward(self, pixels: Tensor) -> Tensor:
        """(B, 3, side, side) to (B, width)."""
        tokens = (self.patches(pixels) + self.places).flatten(2).mT
        return self.stack(torch.cat([self.first.expand(len(tokens), -1, -1), tokens], 1), None)[:, 0]
