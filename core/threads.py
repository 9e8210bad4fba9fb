"""How many threads the arithmetic uses."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

import torch
from threadpoolctl import ThreadpoolController

_pools = cache(ThreadpoolController)


@contextmanager
def one_numpy_thread() -> Iterator[None]:
    """NumPy's idle threads spin, and take the cores from torch's."""
    with _pools().limit(limits=1, user_api="blas"):
        yield


@contextmanager
def one_thread() -> Iterator[None]:
    """For the small models, whose steps are so short that waking a second thread for each can double the time."""
    threads = torch.get_num_threads()
    torch.set_num_threads(1)
    try:
        with one_numpy_thread():
            yield
    finally:
        torch.set_num_threads(threads)
