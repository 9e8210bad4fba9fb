"""A BERT checkpoint in torch's own encoder. Importing transformers for it would take 3 s and 200 MB."""

import json
from pathlib import Path

import torch
from safetensors.torch import load_file
from torch import Tensor, nn

PARTS = {"self_attn.out_proj": "attention.output.dense", "norm1": "attention.output.LayerNorm"}
PARTS |= {"linear1": "intermediate.dense", "linear2": "output.dense", "norm2": "output.LayerNorm"}


class Bert(nn.Module):
    def __init__(self, folder: Path) -> None:
        super().__init__()
        about = json.loads((folder / "config.json").read_bytes())
        saved = {
            name.removeprefix("bert.").replace(".gamma", ".weight").replace(".beta", ".bias"): value
            for name, value in load_file(folder / "model.safetensors").items()
        }
        width, depth, eps = about["hidden_size"], about["num_hidden_layers"], about["layer_norm_eps"]
        sizes = width, about["num_attention_heads"], about["intermediate_size"]
        self.norm = nn.LayerNorm(width, eps)
        self.layers = nn.ModuleList(
            nn.TransformerEncoderLayer(*sizes, 0, "gelu", eps, batch_first=True, device="meta") for _ in range(depth)
        )
        state = {}
        for end in ("weight", "bias"):
            state[f"norm.{end}"] = saved[f"embeddings.LayerNorm.{end}"]
            for n in range(depth):
                state |= {
                    f"layers.{n}.{ours}.{end}": saved[f"encoder.layer.{n}.{its}.{end}"] for ours, its in PARTS.items()
                }
                three = [saved[f"encoder.layer.{n}.attention.self.{one}.{end}"] for one in ("query", "key", "value")]
                state[f"layers.{n}.self_attn.in_proj_{end}"] = torch.cat(three)
        self.load_state_dict(state, assign=True)
        words, places, types = (
            saved[f"embeddings.{one}_embeddings.weight"] for one in ("word", "position", "token_type")
        )
        self.words, self.places = nn.Parameter(words), nn.Parameter(places + types[0])
        self.eval().requires_grad_(False)

    def forward(self, tokens: Tensor, real: Tensor) -> Tensor:
        """(B, T) to (B, T, width)."""
        states = self.norm(self.words[tokens] + self.places[: tokens.shape[1]])
        for layer in self.layers:
            states = layer(states, src_key_padding_mask=~real)
        return states
