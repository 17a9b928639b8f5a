"""The measuring half of `cargo xtask bench rules-speed`. Prints one JSON object.

rules_peer.py spacy FOLDER      spaCy's words and seconds on a sample of the folder's pages
rules_peer.py measure COMMAND   the seconds and peak memory of a command
"""

from __future__ import annotations

import importlib
import json
import os
import resource
import subprocess
import sys
import time
from multiprocessing import Pool
from pathlib import Path

# Every 10th page keeps the run short. The time grows in step with the words.
STEP = 10


def find_names(pages: list[Path]) -> tuple[int, float]:
    nlp = importlib.import_module("spacy").load("en_core_web_sm", enable=["ner"])
    texts = [page.read_text(encoding="utf-8") for page in pages]
    began = time.perf_counter()
    for _ in nlp.pipe(texts, batch_size=4):
        pass
    return sum(len(text.split()) for text in texts), time.perf_counter() - began


def spacy(folder: Path) -> dict[str, object]:
    pages, cores = sorted(folder.rglob("*.txt"))[::STEP], os.cpu_count() or 1
    os.environ["OMP_NUM_THREADS"] = "1"
    with Pool(cores) as pool:
        parts = pool.map(find_names, [pages[core::cores] for core in range(cores)])
    return {
        "words": sum(words for words, _ in parts),
        # The mean, so that an uneven share of the pages does not count against spaCy.
        "seconds": sum(seconds for _, seconds in parts) / cores,
        "version": importlib.import_module("spacy").__version__,
    }


def measure(command: list[str]) -> dict[str, object]:
    began = time.perf_counter()
    subprocess.run(command, check=True, capture_output=True)
    seconds = time.perf_counter() - began
    peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
    return {
        "seconds": seconds,
        "megabytes": peak / (1e6 if sys.platform == "darwin" else 1e3),
    }


if __name__ == "__main__":
    print(
        json.dumps(
            spacy(Path(sys.argv[2]))
            if sys.argv[1] == "spacy"
            else measure(sys.argv[2:])
        )
    )
