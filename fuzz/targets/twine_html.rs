#![no_main]

libfuzzer_sys::fuzz_target!(|input: &str| storydeck_fuzz::twine_html(input));
