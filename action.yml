name: storydeck check
description: Checks a deck, marks the lines at fault, and fails the job if the check fails.
inputs:
  deck:
    description: The deck's file or folder.
    required: true
  flags:
    description: More flags for `storydeck check`, with spaces between, such as `--deny=warnings`.
    default: ""
runs:
  using: composite
  steps:
    - id: source
      shell: bash
      run: '"$GITHUB_ACTION_PATH/release/action.sh" key >>"$GITHUB_OUTPUT"'
    - id: cache
      uses: actions/cache/restore@v4
      with:
        path: ${{ runner.temp }}/storydeck
        key: storydeck-${{ runner.os }}-${{ runner.arch }}-${{ steps.source.outputs.key }}
    - if: steps.cache.outputs.cache-hit != 'true'
      shell: bash
      run: '"$GITHUB_ACTION_PATH/release/action.sh" install'
    # Saved now, so that a check that fails does not cost the build.
    - if: steps.cache.outputs.cache-hit != 'true'
      uses: actions/cache/save@v4
      with:
        path: ${{ runner.temp }}/storydeck
        key: ${{ steps.cache.outputs.cache-primary-key }}
    - shell: bash
      env:
        DECK: ${{ inputs.deck }}
        FLAGS: ${{ inputs.flags }}
      run: '"$GITHUB_ACTION_PATH/release/action.sh" check'
