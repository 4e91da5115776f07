//! Says how two shards are not of one simulation.

use std::collections::BTreeSet;
use std::path::Path;

use super::ShardError;
use super::head::{Head, SimCall};

/// Whether they are of one simulation. Paths do not count, since checkouts lie anywhere.
pub(super) fn agree(a: &Head, b: &Head) -> bool {
    difference((Path::new(""), a), (Path::new(""), b)).is_none()
}

/// How the `odd` one differs from the `usual` one. A cause comes before what follows from it.
pub(super) fn difference(odd: (&Path, &Head), usual: (&Path, &Head)) -> Option<ShardError> {
    let ((name, odd), (other, usual)) = ((odd.0.display(), odd.1), (usual.0.display(), usual.1));
    let unlike = |[ours, theirs]: [String; 2], hint: &str| {
        let message = || format!("`{name}` was played {ours}, but `{other}` {theirs}");
        (ours != theirs).then(|| ShardError::new(message(), hint))
    };
    let (both, one_release) = ([odd, usual], "play all the shards with one release of storydeck");
    let of_flags = || {
        let mut pairs = flags(&odd.call).into_iter().zip(flags(&usual.call));
        pairs.find_map(|pair| unlike(pair.into(), "play all the shards with the same flags"))
    };
    let of_deck = || {
        let message = format!("`{name}` is of another deck than `{other}`: {}", decks(odd, usual)?);
        let hint = "play all the shards from one revision of the deck, with the same line ends";
        Some(ShardError::new(message, hint))
    };
    let of_count = || {
        let hint = "give every shard the same N in `--shard I/N`, and remove any that are left from before";
        unlike(both.map(|it| format!("as one of {}", it.shards)), hint)
    };
    unlike(both.map(|it| format!("with version {} of dealing", it.dealing)), one_release)
        .or_else(|| unlike(both.map(|it| format!("by storydeck {}", it.release)), one_release))
        .or_else(of_count)
        .or_else(of_flags)
        .or_else(of_deck)
}

/// Each flag that bears on the report, in words. `--with` shows among the deck's files.
fn flags(call: &SimCall) -> [String; 9] {
    fn given(flag: &str, values: impl IntoIterator<Item = impl ToString>) -> String {
        let words = values.into_iter().map(|value| format!("{flag} {}", value.to_string()));
        match Vec::from_iter(words).join(" ") {
            none if none.is_empty() => format!("without `{flag}`"),
            words => format!("with `{words}`"),
        }
    }
    let SimCall {
        deck: _,
        replay_flags: _,
        seed,
        runs,
        turns,
        players,
        details,
        set,
        knobs,
        reading,
        story,
    } = call;
    [
        given("--seed", [seed]),
        given("--runs", [runs]),
        given("--turns", [turns]),
        given("--player", [players.join(",")]),
        format!("{} `--details`", if *details { "with" } else { "without" }),
        given("--set", set.iter().map(|(name, value)| format!("{name}={value}"))),
        given("--knob", knobs.iter().map(|(name, value)| format!("{name}={value}"))),
        given("--reading", reading),
        given("--story", story),
    ]
}

fn decks(odd: &Head, usual: &Head) -> Option<String> {
    fn sums(head: &Head) -> impl Iterator<Item = u32> {
        head.files.iter().map(|file| file.1)
    }
    if sums(odd).eq(sums(usual)) {
        return (odd.compiled != usual.compiled).then(|| "they compile differently".into());
    }
    let only_in = |head: &Head, other: &Head| {
        let known = BTreeSet::from_iter(sums(other));
        head.files.iter().find(|file| !known.contains(&file.1)).map(|file| file.0.clone())
    };
    Some(match (only_in(odd, usual), only_in(usual, odd)) {
        (Some(file), Some(_)) => format!("its `{file}` differs"),
        (Some(file), None) => format!("it also has `{file}`"),
        (None, Some(file)) => format!("it lacks `{file}`"),
        (None, None) => "its files come in another order".into(),
    })
}
