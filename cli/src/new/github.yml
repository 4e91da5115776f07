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
      - uses: ./tools/storydeck
        with:
          deck: story/
