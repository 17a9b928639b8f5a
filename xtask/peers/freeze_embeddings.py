"""Run the Transformers peer with its embeddings frozen.

python freeze_embeddings.py hf_baseline.py ARGUMENTS...
"""

import importlib
import sys
from pathlib import Path
from typing import Any


def main() -> None:
    """Wrap the peer's model loader, and hand over to the peer."""
    script = Path(sys.argv.pop(1))
    sys.path.insert(0, str(script.parent))
    sys.dont_write_bytecode = True
    peer: Any = importlib.import_module(script.stem)
    load_model = peer.load_model

    def load_frozen(num_labels: int, random_weights: bool) -> Any:
        model = load_model(num_labels, random_weights)
        model.base_model.embeddings.requires_grad_(False)
        return model

    peer.load_model = load_frozen
    peer.main()


if __name__ == "__main__":
    main()
