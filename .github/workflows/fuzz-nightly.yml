name: Fuzz TLC's rolling build
on:
  schedule:
    - cron: '17 2 * * *'
  workflow_dispatch:
permissions: read-all
jobs:
  fuzz:
    runs-on: ubuntu-latest
    steps:
      # The actions read base_os_version from this copy, and build from a clone of their own.
      - uses: actions/checkout@v4
      - uses: google/clusterfuzzlite/actions/build_fuzzers@v1
        env:
          CFL_EXTRA_ROLLING_TLC: '1'
        with:
          language: c
          sanitizer: address
          github-token: ${{ secrets.GITHUB_TOKEN }}
      - name: Record which jars were fuzzed
        run: cat build-out/checkers/SHA256SUMS >>"$GITHUB_STEP_SUMMARY"
      - uses: google/clusterfuzzlite/actions/run_fuzzers@v1
        with:
          mode: batch
          fuzz-seconds: 3600
          sanitizer: address
          github-token: ${{ secrets.GITHUB_TOKEN }}
