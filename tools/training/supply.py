"""Fresh examples from other processes, kept where the networks train."""

import mmap
import multiprocessing
import threading
import traceback
from contextlib import nullcontext
from itertools import count
from multiprocessing.queues import SimpleQueue
from pathlib import Path

import cv2
import numpy as np
import torch
from torch import Tensor

from scanner.vision.arrays import Floats
from tools.simulator.hands import Split, load_hands
from tools.training.examples import EXAMPLE, make_example
from tools.training.towns import LAYOUT_SHARES, our_blanks

Batch = dict[str, Tensor]

DEV_SHEETS = 192  # the first that are made, by the writers kept for tuning
SLOTS_A_WORKER = 4


def _work(
    slots: Floats,
    free: "SimpleQueue[tuple[int, int]]",
    made: "SimpleQueue[tuple[int, int]]",
    data: Path,
    seed: int,
) -> None:
    cv2.setNumThreads(1)
    while True:
        slot, number = free.get()
        split: Split = "dev" if number < DEV_SHEETS else "train"
        rng = np.random.default_rng([seed * (split == "train"), number])
        try:
            make_example(slots[slot], data, split, rng)
        except Exception:  # one odd sheet must not cost a long run; two in a row do
            traceback.print_exc()
            make_example(slots[slot], data, split, rng)
        made.put((slot, number))


class Supply:
    """Holds the newest `capacity` sheets. Make it before CUDA starts, as it forks."""

    def __init__(self, data: Path, workers: int, capacity: int, seed: int, device: torch.device) -> None:
        for split in ("train", "dev"):  # loaded once, and shared by the forks
            load_hands(data, split)
        for layout in filter(None, LAYOUT_SHARES):
            our_blanks(layout)
        context = multiprocessing.get_context("fork")
        self._slots = np.frombuffer(mmap.mmap(-1, EXAMPLE.itemsize * workers * SLOTS_A_WORKER), EXAMPLE)
        self._free, self._made = context.SimpleQueue(), context.SimpleQueue()
        for slot in range(len(self._slots)):
            self._free.put((slot, slot))
        arguments = (self._slots, self._free, self._made, data, seed)
        self._workers = [context.Process(target=_work, args=arguments, daemon=True) for _ in range(workers)]
        for worker in self._workers:
            worker.start()
        self._device, self._capacity = device, capacity
        self._store = {
            key: torch.zeros((DEV_SHEETS + capacity, *first.shape), dtype=first.dtype, device=device)
            for key in EXAMPLE.names or ()
            for first in [torch.from_numpy(self._slots[key][0].copy())]
        }
        self.made = 0  # for training
        threading.Thread(target=self._receive, daemon=True).start()

    def _receive(self) -> None:
        is_cuda = self._device.type == "cuda"
        with torch.cuda.stream(torch.cuda.Stream()) if is_cuda else nullcontext():  # type: ignore[no-untyped-call]
            for next_number in count(len(self._slots)):
                slot, number = self._made.get()
                row = number if number < DEV_SHEETS else DEV_SHEETS + self.made % self._capacity
                for key, rows in self._store.items():
                    rows[row].copy_(torch.from_numpy(self._slots[key][slot]))
                self.made += number >= DEV_SHEETS
                self._free.put((slot, next_number))

    def check(self) -> None:
        if not all(worker.is_alive() for worker in self._workers):
            raise RuntimeError("A process that makes examples has failed.")

    def training(self, sheets: int) -> Batch:
        rows = DEV_SHEETS + torch.randint(min(self.made, self._capacity), (sheets,), device=self._device)
        return {key: stored[rows] for key, stored in self._store.items()}

    def dev(self, sheets: int) -> list[Batch]:
        starts = range(0, DEV_SHEETS - sheets + 1, sheets)
        return [
            {key: stored[start : start + sheets] for key, stored in self._store.items()} for start in starts
        ]
