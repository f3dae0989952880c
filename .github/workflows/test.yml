name: Test

on:
  push:
    branches-ignore: [notebooks]
  pull_request:

permissions:
  contents: read

jobs:
  everything:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v6
      - uses: ./.github/actions/prepare
        with:
          python: "3.11"
      - run: .ci/run

  other-pythons:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        python: ["3.12", "3.13"]
    steps:
      - uses: actions/checkout@v6
      - uses: ./.github/actions/prepare
        with:
          python: ${{ matrix.python }}
      - run: make test
