# For TLC's repository, as .github/workflows/tlafuzz.yml. Set the repository variable
# TLAFUZZ_REPOSITORY to where tlafuzz is, as OWNER/NAME. docs/ci.md says what to change for Apalache.
name: Fuzz what changed
on:
  pull_request:
  push: # keeps the corpus that pull requests start from
    branches: [master]
permissions:
  contents: read
jobs:
  tlafuzz:
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
        with:
          path: new
      - uses: actions/checkout@v4
        with:
          ref: ${{ github.event.pull_request.base.sha || github.event.before }}
          path: old
      - uses: actions/checkout@v4
        with:
          repository: ${{ vars.TLAFUZZ_REPOSITORY }}
          path: tlafuzz
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: 21
      - name: Build both jars
        run: |
          for side in old new; do
            ant -f "$side/tlatools/org.lamport.tlatools/customBuild.xml" compile dist
            cp "$side/tlatools/org.lamport.tlatools/dist/tla2tools.jar" "$side.jar"
          done
          echo "TLA2TOOLS_JAR=$PWD/new.jar" >>"$GITHUB_ENV"
      - name: Build tlafuzz
        run: tlafuzz/scripts/setup
      - uses: actions/cache/restore@v4
        with:
          path: corpus
          key: tlafuzz-corpus-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: tlafuzz-corpus-
      - name: Fuzz
        run: tlafuzz/scripts/guard old.jar corpus campaign --checkers tlc --time 300
      - uses: actions/cache/save@v4
        if: ${{ !cancelled() }}
        with:
          path: corpus
          key: tlafuzz-corpus-${{ github.run_id }}-${{ github.run_attempt }}
      - uses: actions/upload-artifact@v4
        if: failure()
        with:
          name: findings
          path: campaign/findings
