name: Memory
on:
  pull_request:
permissions:
  contents: read
  pull-requests: write
env:
  # Put a git URL or a tarball of lerim here. A fork's pull request gets no repository variables.
  LERIM_PACKAGE: https://example.com/lerim.tgz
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
      - name: Say what the change means
        run: lerim diff --project . "origin/$GITHUB_BASE_REF...$GITHUB_SHA" --format markdown | tee -a "$GITHUB_STEP_SUMMARY" > "$RUNNER_TEMP/memory.md"
        shell: bash
      - name: Comment
        # A fork's token cannot write comments, so its summary is only in the job.
        if: github.event.pull_request.head.repo.full_name == github.repository
        # With nothing to list, an earlier comment is brought up to date and none is started.
        run: |
          { echo "$MARKER"; cat "$RUNNER_TEMP/memory.md"; } > "$RUNNER_TEMP/comment.md"
          ids=$(gh api --paginate "repos/$GITHUB_REPOSITORY/issues/$NUMBER/comments" \
            --jq ".[] | select(.user.login == \"github-actions[bot]\" and (.body | startswith(\"$MARKER\"))) | .id")
          if [ -n "$ids" ]; then
            gh api --silent --method PATCH "repos/$GITHUB_REPOSITORY/issues/comments/${ids%%$'\n'*}" --field "body=@$RUNNER_TEMP/comment.md"
          elif grep -q '^- ' "$RUNNER_TEMP/memory.md"; then
            gh api --silent --method POST "repos/$GITHUB_REPOSITORY/issues/$NUMBER/comments" --field "body=@$RUNNER_TEMP/comment.md"
          fi
        shell: bash
        env:
          GH_TOKEN: ${{ github.token }}
          NUMBER: ${{ github.event.pull_request.number }}
          MARKER: <!-- lerim memory review -->
      # A cache that came with the pull request must not vouch for its files.
      - run: rm -rf .lerim/index && lerim check --project . --format github
