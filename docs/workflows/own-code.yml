name: Memory
on:
  pull_request:
permissions:
  contents: read
  pull-requests: write
jobs:
  review:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
      - uses: actions/checkout@v4
        with:
          ref: lerim
          fetch-depth: 0
          path: .lerim
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - run: npm install --global "$LERIM_PACKAGE"
        env:
          LERIM_PACKAGE: ${{ vars.LERIM_PACKAGE }}
      - name: Say what the change means
        run: lerim diff --project . "origin/$GITHUB_BASE_REF...$GITHUB_SHA" --format markdown | tee -a "$GITHUB_STEP_SUMMARY" > "$RUNNER_TEMP/memory.md"
        shell: bash
      - name: Comment
        # A fork's token cannot write comments.
        if: github.event.pull_request.head.repo.full_name == github.repository
        # With nothing to list, an earlier comment is brought up to date and none is started.
        run: |
          if grep -q '^- ' "$RUNNER_TEMP/memory.md"; then
            gh pr comment "$PULL_REQUEST" --edit-last --create-if-none --body-file "$RUNNER_TEMP/memory.md"
          else
            gh pr comment "$PULL_REQUEST" --edit-last --body-file "$RUNNER_TEMP/memory.md" < /dev/null || true
          fi
        env:
          GH_TOKEN: ${{ github.token }}
          PULL_REQUEST: ${{ github.event.pull_request.html_url }}
      - run: lerim check --project . --format github
