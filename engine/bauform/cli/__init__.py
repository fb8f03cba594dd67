"""The two front ends, the command and the dialogs' engine: arguments, progress and messages."""

import os

# Our arrays are small: the libraries' own thread pools would only spin. Set before they load.
for _name in ("OPENBLAS_NUM_THREADS", "OPENCV_FOR_THREADS_NUM"):
    os.environ.setdefault(_name, "1")
