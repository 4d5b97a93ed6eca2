name: Fuzz a pull request
on: pull_request
permissions: read-all
jobs:
  fuzz:
    runs-on: ubuntu-latest
    steps:
      # The actions read base_os_version from this copy, and build from a clone of their own.
      - uses: actions/checkout@v4
      - uses: google/clusterfuzzlite/actions/build_fuzzers@v1
        with:
          language: c
          sanitizer: address
          github-token: ${{ secrets.GITHUB_TOKEN }}
      - uses: google/clusterfuzzlite/actions/run_fuzzers@v1
        with:
          mode: code-change
          fuzz-seconds: 600
          sanitizer: address
          github-token: ${{ secrets.GITHUB_TOKEN }}
