import gc
import sys

from pipeline.cli import main

if __name__ == "__main__":
    gc.set_threshold(50_000)  # Counting words makes many objects and few cycles.
    sys.exit(main())
