# Checks the story on every push. It builds storydeck from a copy of its source in tools/storydeck,
# such as a git submodule, and keeps the binary for the next time.
story:
  image: rust:1
  variables:
    GIT_SUBMODULE_STRATEGY: normal
  cache:
    key: storydeck
    paths: [.storydeck]
    when: always
  script:
    - root=.storydeck/$(git rev-parse HEAD:tools/storydeck)
    - test -x $root/bin/storydeck || cargo install --locked --path tools/storydeck/cli --root $root
    - $root/bin/storydeck check story/ --format junit > storydeck.xml
  artifacts:
    when: always
    reports:
      junit: storydeck.xml
