//! Prints how long the dense pool takes to load in each form, and its peak memory.
//!
//! `cargo bench -p storydeck-benches --bench load -- 10000 100000` picks other sizes. Each load is
//! the first in a process of its own, with the system's allocator.

use std::error::Error;
use std::fmt::Write;
use std::path::Path;
use std::process::Command;
use std::time::Instant;
use std::{env, fs};

use serde_json::Value;
use storydeck_benches::{Pool, Shape};

const SIZES: [usize; 2] = [100_000, 1_000_000];
const TRIES: usize = 3;
/// Tells a child which file to load.
const CHILD: &str = "STORYDECK_BENCH_LOADS";

type Done<T = ()> = Result<T, Box<dyn Error>>;

fn main() -> Done {
    if let Some(path) = env::var_os(CHILD) {
        return load(path.as_ref());
    }
    let args = Vec::from_iter(env::args().skip(1));
    let words = Vec::from_iter(args.iter().filter(|it| !it.starts_with('-')));
    // Any other word picks a row of another benchmark.
    let Ok(sizes) = words.iter().map(|it| it.parse()).collect::<Result<Vec<usize>, _>>() else {
        return Ok(());
    };
    // `cargo test --benches` runs this too, and only wants to see it work.
    let usual = if args.iter().any(|it| it == "--bench") { &SIZES[..] } else { &[100] };
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("load");
    fs::create_dir_all(&folder)?;
    println!(
        "| cards | form | file | time | peak memory | as fast as JSON |\n|---|---|---|---|---|---|"
    );
    for &cards in if sizes.is_empty() { usual } else { &sizes } {
        rows(cards, &folder)?;
    }
    Ok(fs::remove_dir_all(folder)?)
}

fn rows(cards: usize, folder: &Path) -> Done {
    let json = Pool::new(cards, Shape::Dense).json();
    let compiled = storydeck_formats::from_json("pool.json", &json)?.to_bytes();
    let forms = [
        ("JSON", "pool.json", json.as_bytes()),
        ("YAML, block", "block.yaml", &yaml(&json, block)?),
        ("YAML, flow", "flow.yaml", &yaml(&json, flow)?),
        ("compiled", "pool.storydeck", &compiled),
    ];
    let mut from_json = None;
    for (form, name, bytes) in forms {
        let path = folder.join(name);
        fs::write(&path, bytes)?;
        let mut tries = (0..TRIES).map(|_| in_a_child(&path)).collect::<Done<Vec<_>>>()?;
        tries.sort_by(|a, b| a.0.total_cmp(&b.0));
        let ((seconds, peak), size) = (&tries[TRIES / 2], bytes.len() as f64 / 1e6);
        let ratio = *from_json.get_or_insert(*seconds) / seconds;
        println!("| {cards} | {form} | {size:.1} MB | {seconds:.3} s | {peak} | {ratio:.1} |");
    }
    Ok(())
}

fn in_a_child(path: &Path) -> Done<(f64, String)> {
    let output = Command::new(env::current_exe()?).env(CHILD, path).output()?;
    let text = String::from_utf8(output.stdout)?;
    let (seconds, peak) =
        text.trim().split_once(' ').ok_or(String::from_utf8_lossy(&output.stderr))?;
    Ok((seconds.parse()?, peak.into()))
}

fn load(path: &Path) -> Done {
    let began = Instant::now();
    let _loaded = storydeck_formats::load(path)?;
    println!("{} {}", began.elapsed().as_secs_f64(), peak().unwrap_or("unknown".into()));
    Ok(())
}

/// Only Linux tells it this way.
fn peak() -> Option<String> {
    let status = fs::read_to_string("/proc/self/status").ok()?;
    let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
    let kibibytes: f64 = line.split_whitespace().next()?.parse().ok()?;
    Some(format!("{:.0} MB", kibibytes * 1.024 / 1e3))
}

/// The pool as YAML. It goes card by card, since a tree of a million would take gigabytes.
fn yaml(json: &str, write: fn(&Value, &mut String)) -> Done<Vec<u8>> {
    let (frame, cards) = json.split_once(r#","cards":["#).ok_or("the pool has no cards")?;
    let mut text = String::new();
    for (key, value) in keys(&format!("{frame}}}").parse()?) {
        writeln!(text, "{key}: {}", plain(value))?;
    }
    text += "cards:\n";
    let cards = cards.trim_end_matches('}').trim_end_matches(']').replace("},{", "}{");
    for card in serde_json::Deserializer::from_str(&cards).into_iter() {
        write(&card?, &mut text);
    }
    Ok(text.into())
}

fn keys(map: &Value) -> impl Iterator<Item = (&String, &Value)> {
    map.as_object().into_iter().flatten()
}

/// Nothing in a pool needs its quotes.
fn plain(value: &Value) -> String {
    value.to_string().replace('"', "").replace(':', ": ").replace(',', ", ")
}

fn flow(card: &Value, text: &mut String) {
    *text += &format!("  - {}\n", plain(card));
}

fn block(card: &Value, text: &mut String) {
    for (nth, (key, value)) in keys(card).enumerate() {
        let value = match value {
            Value::Array(items) => {
                items.iter().map(|it| format!("\n      - {}", plain(it))).collect()
            }
            _ => format!(" {}", plain(value)),
        };
        *text += &format!("  {} {key}:{value}\n", if nth == 0 { '-' } else { ' ' });
    }
}
