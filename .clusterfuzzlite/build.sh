#!/bin/bash -eu
cd "$SRC/tlafuzz"
# ClusterFuzzLite passes on no variables but those named CFL_EXTRA_*.
[ -z "${CFL_EXTRA_ROLLING_TLC:-}" ] || export TLAFUZZ_ROLLING_TLC=1
exec scripts/oss-fuzz-build
