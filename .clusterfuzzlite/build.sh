#!/bin/bash -eu
cd "$SRC/tlafuzz"
# The nightly workflow cannot pass a variable into the container, so it leaves this file.
[ ! -f .clusterfuzzlite/rolling ] || export TLAFUZZ_ROLLING_TLC=1
exec scripts/oss-fuzz-build
