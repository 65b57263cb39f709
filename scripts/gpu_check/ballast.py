"""Fills the first card until only so many bytes are free, and runs a command on that card.

Usage: ballast.py BYTES COMMAND...
"""

import ctypes
import os
import subprocess
import sys
from ctypes import byref, c_size_t


def main() -> int:
    first_card = os.environ.get("CUDA_VISIBLE_DEVICES", "0").split(",")[0]
    os.environ["CUDA_VISIBLE_DEVICES"] = first_card
    driver = ctypes.CDLL("libcuda.so.1")

    def call(name: str, *arguments: object) -> None:
        if error := driver[name](*arguments):
            sys.exit(f"could not fill the card: {name} gave error {error}")

    context, free = ctypes.c_void_p(), c_size_t()
    call("cuInit", 0)
    call("cuDevicePrimaryCtxRetain", byref(context), 0)
    call("cuCtxSetCurrent", context)
    call("cuMemGetInfo_v2", byref(free), byref(c_size_t()))
    if (excess := free.value - int(sys.argv[1])) > 0:
        call("cuMemAlloc_v2", byref(ctypes.c_uint64()), c_size_t(excess))
    return subprocess.call(sys.argv[2:])


if __name__ == "__main__":
    sys.exit(main())
