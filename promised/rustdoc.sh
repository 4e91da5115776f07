#!/usr/bin/env bash
# rustdoc, writing JSON. Only it is let use unstable flags, or cargo would build everything again.
RUSTC_BOOTSTRAP=1 exec rustdoc "$@" -Z unstable-options --output-format json
