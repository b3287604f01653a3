"""Where networks learn, and in what numbers."""

from functools import cache

import torch


def best_device() -> str:
    return "cuda" if torch.cuda.is_available() else "cpu"


@cache
def fast_type() -> torch.dtype:
    """bfloat16 where the hardware has it, as it is several times slower where it does not."""
    if torch.cuda.is_available():
        has_bfloat16 = torch.cuda.is_bf16_supported(including_emulation=False)
    else:
        has_bfloat16 = torch.cpu._is_avx512_bf16_supported()
    return torch.bfloat16 if has_bfloat16 else torch.float32


def is_fastest_in_eight_bits() -> bool:
    """Whether labelling is. With VNNI it is twice as fast as in float32; without, it is slower."""
    is_plain = best_device() == "cpu" and fast_type() == torch.float32
    return is_plain and torch.cpu._is_vnni_supported()


def quick_arithmetic(device: torch.device) -> torch.autocast:
    return torch.autocast(device.type, torch.bfloat16, enabled=fast_type() == torch.bfloat16)
