//! Lays scopes out in each language. Formatters are told to pass them by, or `--check` would fail.

use super::names::{Member, Scope};
use super::spelling::{c_literal, identifiers, lower, pascal, upper, utf16_literal};

const RUST_KEYWORDS: &str = "abstract as async await become box break const continue crate do dyn \
    else enum extern false final fn for gen if impl in let loop macro match mod move mut override \
    priv pub ref return self static struct super trait true try type typeof unsafe unsized use \
    virtual where while yield";

/// Every class has these.
const CSHARP_MEMBERS: &str =
    "Equals Finalize GetHashCode GetType MemberwiseClone ReferenceEquals ToString";
/// These stand inside the class of a type, which cannot share a name with them.
const CSHARP_INNER: [&str; 4] = ["Id", "Fields", "Roles", "Repeaters"];

/// Lines, indented by the brackets that they open and close.
struct Lines {
    text: String,
    depth: usize,
    indent: &'static str,
}

impl Lines {
    fn new(head: &str, indent: &'static str) -> Self {
        Self { text: head.into(), depth: 0, indent }
    }

    fn add(&mut self, line: &str) {
        self.depth -= usize::from(line.starts_with('}'));
        self.text.extend([&*self.indent.repeat(self.depth), line, "\n"]);
        self.depth += usize::from(line.ends_with('{'));
    }
}

/// Each member, with its identifier and its name.
fn spelt<'a>(
    scope: &'a Scope,
    spell: impl Fn(&str, &Member) -> String,
    reserved: &[&str],
) -> Vec<(String, (&'a String, &'a Member))> {
    let spellings = scope.members.iter().map(|(name, it)| (spell(name, it), name.clone()));
    identifiers(spellings.collect(), reserved).into_iter().zip(&scope.members).collect()
}

pub(super) fn rust(scopes: &[Scope]) -> String {
    fn module(scope: &Scope, to: &mut Lines) {
        to.add(&format!("pub mod {} {{", scope.words.1));
        let spell = |name: &str, it: &Member| match it {
            Member::Constant(_) => upper(name),
            Member::Owner(_) => lower(name),
        };
        for (called, (name, member)) in
            spelt(scope, spell, &Vec::from_iter(RUST_KEYWORDS.split(' ')))
        {
            match member {
                Member::Constant(text) => to.add(&format!("pub const {called}: &str = {text:?};")),
                Member::Owner(inner) => {
                    to.add(&format!("pub mod {called} {{"));
                    to.add(&format!("pub const ID: &str = {name:?};"));
                    inner.iter().for_each(|scope| module(scope, to));
                    to.add("}");
                }
            }
        }
        to.add("}");
    }
    let mut to = Lines::new("", "    ");
    for scope in scopes {
        to.add(
            "\n#[rustfmt::skip]\n#[allow(dead_code, missing_docs, nonstandard_style, clippy::all)]",
        );
        module(scope, &mut to);
    }
    to.text
}

pub(super) fn c(scopes: &[Scope], prefix: &str) -> String {
    /// Each macro's spelling, its names from the top, and its text.
    fn flatten<'a>(
        scope: &'a Scope,
        (lead, path): (&str, &str),
        all: &mut Vec<(String, String, &'a str)>,
    ) {
        for (name, member) in &scope.members {
            let called = format!("{lead}_{}_{}", upper(scope.words.0), upper(name));
            let path = format!("{path}{name}\0");
            match member {
                Member::Constant(text) => all.push((called, path, text)),
                Member::Owner(inner) => {
                    all.push((called.clone(), path.clone(), name));
                    inner.iter().for_each(|scope| flatten(scope, (&called, &path), all));
                }
            }
        }
    }
    let mut to = Lines::new("// clang-format off\n#pragma once\n", "");
    for scope in scopes {
        let mut all = Vec::new();
        flatten(scope, (&upper(prefix), ""), &mut all);
        let (spellings, texts): (_, Vec<_>) =
            all.into_iter().map(|it| ((it.0, it.1), it.2)).unzip();
        to.add("");
        for (called, text) in identifiers(spellings, &[]).iter().zip(texts) {
            to.add(&format!("#define {called} {}", c_literal(text)));
        }
    }
    to.text
}

pub(super) fn csharp(scopes: &[Scope], prefix: &str) -> String {
    fn open(name: &str, to: &mut Lines) {
        to.add(&format!("public static class {name}"));
        to.add("{");
    }
    fn class(scope: &Scope, to: &mut Lines) {
        let own = pascal(scope.words.1);
        open(&own, to);
        let mut reserved = Vec::from_iter(CSHARP_MEMBERS.split(' ').chain([&*own]));
        if scope.members.values().any(|it| matches!(it, Member::Owner(_))) {
            reserved.extend(CSHARP_INNER);
        }
        for (called, (name, member)) in spelt(scope, |name, _| pascal(name), &reserved) {
            match member {
                Member::Constant(text) => {
                    to.add(&format!("public const string {called} = {};", utf16_literal(text)));
                }
                Member::Owner(inner) => {
                    open(&called, to);
                    to.add(&format!("public const string Id = {};", utf16_literal(name)));
                    inner.iter().for_each(|scope| class(scope, to));
                    to.add("}");
                }
            }
        }
        to.add("}");
    }
    let mut to = Lines::new("// <auto-generated/>\n#pragma warning disable 1591\n\n", "    ");
    let taken = Vec::from_iter(scopes.iter().map(|scope| pascal(scope.words.1)));
    let taken = Vec::from_iter(taken.iter().map(String::as_str));
    open(&identifiers(vec![(pascal(prefix), prefix.into())], &taken)[0], &mut to);
    scopes.iter().for_each(|scope| class(scope, &mut to));
    to.add("}");
    to.text
}

/// Any text can be a key here, so names stay as they were written.
pub(super) fn typescript(scopes: &[Scope]) -> String {
    fn members(scope: &Scope, to: &mut Lines) {
        for (name, member) in &scope.members {
            let is_word = |c: char| c.is_ascii_alphanumeric() || c == '_';
            let key = match utf16_literal(name) {
                // As a plain key it would set the prototype.
                literal if name == "__proto__" => format!("[{literal}]"),
                _ if name.starts_with(|c: char| !c.is_ascii_digit())
                    && name.chars().all(is_word) =>
                {
                    name.clone()
                }
                literal => literal,
            };
            match member {
                Member::Constant(text) => to.add(&format!("{key}: {},", utf16_literal(text))),
                Member::Owner(inner) => {
                    to.add(&format!("{key}: {{"));
                    to.add(&format!("id: {},", utf16_literal(name)));
                    for scope in inner {
                        to.add(&format!("{}: {{", scope.words.1));
                        members(scope, to);
                        to.add("},");
                    }
                    to.add("},");
                }
            }
        }
    }
    let mut to = Lines::new("/* eslint-disable */\n", "  ");
    for scope in scopes {
        to.add(&format!("\n// prettier-ignore\nexport const {} = {{", pascal(scope.words.1)));
        members(scope, &mut to);
        to.add("} as const;");
    }
    to.text
}
