"""torch.compile, stopped before the first launch.

Inductor autotunes a kernel when it first runs. Many processes can therefore compile at once, as long as each
first call is kept for a moment when the GPU is free.
"""
from typing import Any, Callable, Sequence

import torch

Function = Callable[..., Any]

RECOMPILE_LIMIT = 4096
# Neither keep nor inherit a tuning result, and do not time matrix paddings while compiling.
OPTIONS = {"autotune_local_cache": False, "shape_padding": False}


class _Compiled(Exception):
    pass


def compile_only(function: Function, arguments: Sequence[Any], options: dict[str, Any]) -> Function:
    """The function compiled for exactly these shapes. The arguments' values are not read."""
    from torch._inductor.compile_fx import compile_fx

    torch._dynamo.config.recompile_limit = RECOMPILE_LIMIT
    torch._dynamo.config.accumulated_recompile_limit = RECOMPILE_LIMIT
    held = True

    def inductor(graph: Any, examples: list[Any]) -> Function:
        kernels = compile_fx(graph, examples, config_patches=OPTIONS | options)

        def launch(*tensors: Any) -> Any:
            if held:
                raise _Compiled
            return kernels(*tensors)

        return launch

    compiled: Function = torch.compile(function, backend=inductor, fullgraph=True, dynamic=False)
    try:
        compiled(*arguments)
    except _Compiled:
        pass
    held = False
    return compiled
