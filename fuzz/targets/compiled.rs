#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| storydeck_fuzz::compiled(input));
