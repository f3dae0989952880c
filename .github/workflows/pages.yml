name: Publish

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

concurrency: pages

jobs:
  build:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    outputs:
      # Blank until the repository's address is set in _config.yml.
      notebooks: ${{ steps.notebooks.outputs.artifact-id }}
    steps:
      - uses: actions/checkout@v6
      - uses: ./.github/actions/prepare
      - run: make test book
      - uses: actions/upload-pages-artifact@v5
        with:
          path: _build/html
      - id: notebooks
        uses: actions/upload-artifact@v7
        with:
          name: notebooks
          path: _build/notebooks
          if-no-files-found: ignore

  site:
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v5

  # The branch that the Colab and Binder buttons open. It is replaced each time.
  notebooks:
    needs: build
    if: needs.build.outputs.notebooks
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          name: notebooks
      - env:
          GH_TOKEN: ${{ github.token }}
        run: |
          gh auth setup-git
          git init --quiet --initial-branch notebooks
          git add --all
          git -c user.name="$GITHUB_ACTOR" -c user.email="$GITHUB_ACTOR@users.noreply.github.com" \
            commit --quiet --message "Build the notebooks of $GITHUB_SHA"
          git push --force "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY" notebooks
