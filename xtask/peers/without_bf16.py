"""Run the Transformers peer as it runs on a CPU without bf16.

python without_bf16.py hf_baseline.py ARGUMENTS...
"""

import importlib
import sys
from pathlib import Path
from typing import Any


def main() -> None:
    """Answer the peer's question about the hardware, and hand over to the peer."""
    script = Path(sys.argv.pop(1))
    sys.path.insert(0, str(script.parent))
    sys.dont_write_bytecode = True
    peer: Any = importlib.import_module(script.stem)
    peer.has_native_bf16 = lambda _device: False
    peer.main()


if __name__ == "__main__":
    main()
