#!/usr/bin/env bash
# Runs the runtime's SDL2 programs on a virtual screen.
set -euo pipefail
ci/install.sh libsdl2-dev libsdl2-image-dev xvfb xauth python3-numpy python3-pil python3-pytest
SDL_VIDEODRIVER=x11 xvfb-run --auto-servernum --server-args="-screen 0 800x600x24" \
  timeout 300 /usr/bin/python3 -m pytest -q tests/external/embedding/test_windows.py
