"""A shared frozen encoder, [z1, z2, z2 - z1], linear and norm, the projector, a language model with LoRA."""

import json
import math
from dataclasses import asdict, dataclass
from pathlib import Path

import torch
from peft import LoraConfig, get_peft_model
from torch import Tensor, nn
from torch.nn import functional
from transformers import AutoModel, AutoModelForCausalLM, AutoTokenizer
from transformers.utils import cached_file

INSTRUCTION = "Describe what changed from the prior chest CT to the current one."
SCANS = "<scans>"


@dataclass(frozen=True)
class Design:
    encoder: str = "google/medsiglip-448"
    language_model: str = "google/gemma-3-4b-it"
    slices: int = 32
    #: Each slice's patches are averaged into a square of this many tokens a side.
    tokens_per_side: int = 4
    #: 0 for the encoder's own.
    image_side: int = 0
    lora_rank: int = 16
    #: Without it, the baseline: the language model reads the prior's tokens and then the current scan's.
    difference: bool = True


class SliceEncoder(nn.Module):
    """[N, 3, side, side] from 0 to 1, to [N * tokens, width]."""

    def __init__(self, design: Design) -> None:
        super().__init__()
        model = AutoModel.from_pretrained(design.encoder, dtype=torch.float32)
        self.tower = getattr(model, "vision_model", model).requires_grad_(False).eval()
        config = self.tower.config
        self.side, self.width = design.image_side or config.image_size, config.hidden_size
        self.patches = self.side // config.patch_size
        self.pool = self.patches // design.tokens_per_side
        if self.pool * design.tokens_per_side != self.patches:
            raise ValueError(f"--tokens-per-side must divide the encoder's {self.patches} patches a side.")
        processor = json.loads(Path(cached_file(design.encoder, "preprocessor_config.json")).read_text())
        self.register_buffer("mean", torch.tensor(processor["image_mean"])[:, None, None])
        self.register_buffer("deviation", torch.tensor(processor["image_std"])[:, None, None])

    def forward(self, pixels: Tensor) -> Tensor:
        states = self.tower(pixel_values=(pixels - self.mean) / self.deviation).last_hidden_state
        # Class and register tokens come first.
        patches = states[:, -(self.patches**2) :].mT.unflatten(2, (self.patches, self.patches))
        return functional.avg_pool2d(patches, self.pool).flatten(2).mT.flatten(0, 1)


def projector_for(language_model: nn.Module, width: int) -> nn.Module:
    """Gemma 3's own, frozen and without its pooling. A model that has none to fit gets a trainable one."""
    own: nn.Module = getattr(language_model.model, "multi_modal_projector", None)
    embeddings = language_model.get_input_embeddings()
    linear = nn.Linear(width, embeddings.embedding_dim, bias=False)
    if hasattr(own, "mm_soft_emb_norm") and len(own.mm_input_projection_weight) == width:
        linear.weight.data = own.mm_input_projection_weight.data.T.float().contiguous()
        return nn.Sequential(own.mm_soft_emb_norm.float(), linear).requires_grad_(False)
    nn.init.normal_(linear.weight, std=embeddings(torch.arange(100)).float().std().item() / math.sqrt(width))
    return linear


class Bridge(nn.Module):
    """Both scans' features, to the language model's embeddings."""

    def __init__(self, width: int, projector: nn.Module, difference: bool) -> None:
        super().__init__()
        self.fusion = nn.Sequential(nn.Linear(3 * width, width), nn.LayerNorm(width)) if difference else None
        self.projector = projector

    def forward(self, z1: Tensor, z2: Tensor) -> Tensor:
        if self.fusion is None:
            return self.projector(torch.cat([z1, z2], dim=-2))
        return self.projector(self.fusion(torch.cat([z1, z2, z2 - z1], dim=-1)))


class ReportWriter(nn.Module):
    """All that follows the encoder."""

    def __init__(self, design: Design, width: int, dtype: torch.dtype = torch.float32) -> None:
        super().__init__()
        self.design = design
        self.tokenizer = AutoTokenizer.from_pretrained(design.language_model)
        base = AutoModelForCausalLM.from_pretrained(design.language_model, dtype=dtype)
        self.bridge = Bridge(width, projector_for(base, width), design.difference)
        if hasattr(base.model, "vision_tower"):
            base.model.vision_tower = base.model.multi_modal_projector = None
        lora = LoraConfig(r=design.lora_rank, lora_alpha=2 * design.lora_rank, target_modules="all-linear")
        self.language_model = get_peft_model(base, lora)
        self.before, self.after, self.stop = self.prompt_tokens()

    def prompt_tokens(self) -> tuple[list[int], list[int], int]:
        """What precedes the scans, what follows them, and the token that ends an answer."""
        tokenizer, question, answer = self.tokenizer, f"{SCANS}\n{INSTRUCTION}", "<answer>"
        text = f"{tokenizer.bos_token or ''}{question}\n{answer}{tokenizer.eos_token}"
        if tokenizer.chat_template:
            turns = [{"role": "user", "content": question}, {"role": "assistant", "content": answer}]
            text = tokenizer.apply_chat_template(turns, tokenize=False)
        parts = text.replace(answer, SCANS).split(SCANS)
        before, after, ending = (tokenizer.encode(part, add_special_tokens=False) for part in parts)
        return before, after, ending[0]

    def embed(self, tokens: list[int]) -> Tensor:
        table = self.language_model.get_input_embeddings()
        return table(torch.tensor(tokens, dtype=torch.long, device=table.weight.device))

    def prompt(self, z1: Tensor, z2: Tensor) -> Tensor:
        before = self.embed(self.before)
        return torch.cat([before, self.bridge(z1, z2).to(before.dtype), self.embed(self.after)])

    def forward(self, z1: Tensor, z2: Tensor, report: str) -> Tensor:
        """The report's mean negative log-likelihood."""
        tokens = self.tokenizer.encode(report, add_special_tokens=False)
        inputs = torch.cat([self.prompt(z1, z2), self.embed(tokens)])[None]
        logits = self.language_model(
            inputs_embeds=inputs, logits_to_keep=len(tokens) + 1, use_cache=False
        ).logits
        return functional.cross_entropy(
            logits[0].float(), torch.tensor([*tokens, self.stop], device=z1.device)
        )

    def write(self, z1: Tensor, z2: Tensor, most_tokens: int) -> list[int]:
        """Greedy, and without the token that ends the answer."""
        inputs, cache = self.prompt(z1, z2).detach(), None
        tokens: list[int] = []
        while len(tokens) < most_tokens:
            with torch.no_grad():
                output = self.language_model(
                    inputs_embeds=inputs[None], cache=cache, use_cache=True, logits_to_keep=1
                )
            token, cache = int(output.logits[0, -1].argmax()), output.cache
            if token == self.stop:
                break
            tokens.append(token)
            inputs = self.embed([token])
        return tokens

    def save(self, folder: Path) -> None:
        """Only what was trained: the rest is loaded by name."""
        trained = {name: p.detach().cpu() for name, p in self.named_parameters() if p.requires_grad}
        torch.save({"design": asdict(self.design), "weights": trained}, folder / "checkpoint.pt")


def load_checkpoint(folder: Path) -> tuple[SliceEncoder, ReportWriter]:
    checkpoint = torch.load(folder / "checkpoint.pt")
    design = Design(**checkpoint["design"])
    encoder = SliceEncoder(design)
    writer = ReportWriter(design, encoder.width)
    if unknown := writer.load_state_dict(checkpoint["weights"], strict=False).unexpected_keys:
        raise ValueError(f"{folder} does not fit {design.language_model}, which has no {unknown[0]}.")
    return encoder, writer.eval()
