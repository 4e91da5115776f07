# Checks the story on every push. It builds storydeck from a copy of its source in tools/storydeck,
# such as a git submodule, and keeps the binary for the next time.
name: Story
on: [push, pull_request]
jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with: {submodules: true}
      - uses: actions/cache@v4
        id: cache
        with:
          path: .storydeck
          key: storydeck-${{ runner.os }}-${{ hashFiles('tools/storydeck/**/*.rs', 'tools/storydeck/Cargo.lock') }}
      - if: steps.cache.outputs.cache-hit != 'true'
        run: |
          rustup update stable
          cargo +stable install --locked --path tools/storydeck/cli --root .storydeck
      - run: .storydeck/bin/storydeck check story/ --format github
      - if: ${{ !cancelled() }}
        run: .storydeck/bin/storydeck check story/ --format markdown >> "$GITHUB_STEP_SUMMARY"
