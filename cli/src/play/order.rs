//! What the player types.

use storydeck_engine::internal::nearest;

/// One line of input that is no pick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order<'a> {
    Skip,
    Undo,
    Look,
    Discard(&'a str),
    Save(&'a str),
    Load(&'a str),
    Record(&'a str),
    Reload,
    /// A quality, and its value as typed.
    Set(&'a str, &'a str),
    /// An objective and an amount, either of which may be left out.
    Report(&'a str),
    Show(&'a str),
    Why(&'a str),
    Retry,
    Chapter(&'a str),
    Language(&'a str),
    Help,
    Quit,
}

/// How each is written, and what it does.
pub const HELP: [(&str, &str); 20] = [
    ("NUMBER or ID", "play that card, or take that choice"),
    ("Enter", "go on, or take the only thing on offer"),
    ("skip", "pass over titles and lines"),
    ("discard CARD", "throw a card of a kept hand back"),
    ("undo", "take back the last pick, or whatever else changed the run"),
    ("look", "show again where things stand"),
    ("show [WORD]", "list qualities, picks and objectives, or those with that in their name"),
    ("why CARD", "say whether a card can be dealt now, and if not, why"),
    ("set QUALITY VALUE", "change a quality"),
    ("report [ID] [AMOUNT]", "add to an objective's progress: by default 1, to the current one"),
    ("retry", "go back to the latest checkpoint"),
    ("chapter [ID]", "jump to the start of a chapter, or list them"),
    ("language [CODE]", "go on in another language, or list them"),
    ("save [FILE]", "write a save, as a game would"),
    ("load [FILE]", "go on from a save"),
    ("record [FILE]", "write what was played, for `storydeck replay --route`"),
    ("reload", "read the deck again after an edit, and go on from here"),
    ("help", "show this list"),
    ("quit", "stop"),
    ("/COMMAND", "the command, even if a card on offer has that id"),
];

impl<'a> Order<'a> {
    /// `None` if its first word is no command. An error says how that command is written.
    pub fn read(line: &'a str) -> Option<Result<Self, String>> {
        let line = line.strip_prefix('/').unwrap_or(line);
        let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let (word, rest) = (word.to_lowercase(), rest.trim());
        let bare = |order| rest.is_empty().then_some(order);
        let named = |order: fn(&'a str) -> Self| (!rest.is_empty()).then(|| order(unquoted(rest)));
        let order = match &*word {
            "skip" => bare(Self::Skip),
            "undo" => bare(Self::Undo),
            "look" | "hand" => bare(Self::Look),
            "reload" => bare(Self::Reload),
            "retry" => bare(Self::Retry),
            "help" | "?" => Some(Self::Help),
            "quit" | "exit" | "q" => bare(Self::Quit),
            "discard" => named(Self::Discard),
            "why" => named(Self::Why),
            "save" => Some(Self::Save(unquoted(rest))),
            "load" => Some(Self::Load(unquoted(rest))),
            "record" => Some(Self::Record(unquoted(rest))),
            "report" => Some(Self::Report(rest)),
            "show" | "qualities" => Some(Self::Show(rest)),
            "chapter" => Some(Self::Chapter(rest)),
            "language" => Some(Self::Language(rest)),
            "set" => {
                let (name, value) = rest.split_at(rest.find([' ', '\t', '=']).unwrap_or(0));
                let value = value.trim_start();
                let value = value.strip_prefix('=').unwrap_or(value).trim();
                (!name.is_empty() && !value.is_empty()).then(|| Self::Set(name, unquoted(value)))
            }
            _ => return None,
        };
        let form = HELP.iter().map(|(form, _)| *form).find(|form| first_word(form) == word);
        Some(order.ok_or_else(|| format!("it is written `{}`", form.unwrap_or(&word))))
    }
}

/// The command or id that a line may have been meant for.
pub fn guess<'a>(line: &str, ids: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let commands = HELP.iter().map(|(form, _)| first_word(form));
    let commands = commands.filter(|word| word.starts_with(char::is_lowercase));
    nearest(first_word(line), ids.chain(commands.map(|word| -> &'a str { word })))
}

fn first_word(line: &str) -> &str {
    line.split_whitespace().next().unwrap_or_default()
}

fn unquoted(text: &str) -> &str {
    let within = |quote| text.strip_prefix(quote)?.strip_suffix(quote);
    within('"').or_else(|| within('\'')).unwrap_or(text)
}
