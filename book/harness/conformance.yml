# Gates an HQL engine on the book. Copy it to .github/workflows/ in the engine's repository.
name: Conformance

on: [push, pull_request]

permissions:
  contents: read

env:
  # The GitHub repository that holds hql-book, as OWNER/NAME.
  BOOK_REPOSITORY: ${{ vars.HQL_BOOK_REPOSITORY }}
  # Your engine. For an adapter, also change --command to --port below.
  ENGINE: ./myhql

jobs:
  test:
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    steps:
      - uses: actions/checkout@v4
      - uses: actions/checkout@v4
        with:
          # Add `ref:` to pin a commit, so that the book moves only when you update the baseline.
          repository: ${{ env.BOOK_REPOSITORY }}
          path: hql-book
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: 17
          cache: maven
      - name: Build the engine
        run: make
      - name: Run the book
        run: >
          hql-book/tools/bin/hql-book test hql-book/book
          --command "$ENGINE"
          --baseline known-failures.txt
          --shard ${{ matrix.shard }}/${{ strategy.job-total }}
          --report github=-
          --report "markdown=$GITHUB_STEP_SUMMARY"
          --report json=reports/shard-${{ matrix.shard }}.json
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: report-${{ matrix.shard }}
          path: reports

  compare:
    needs: test
    if: ${{ !cancelled() }}
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          repository: ${{ env.BOOK_REPOSITORY }}
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: 17
          cache: maven
      - uses: actions/download-artifact@v4
        with:
          pattern: report-*
          merge-multiple: true
          path: reports
      - name: Merge the shards
        shell: bash
        run: tools/bin/hql-book compare reports/*.json | sed 's/^/    /' | tee -a "$GITHUB_STEP_SUMMARY"
