//! A deck as one HTML file that plays it, and asks nothing of the network.

use std::collections::BTreeSet;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use serde_json::{Map, json};
use storydeck_engine::internal::compiled::story::Content;
use storydeck_engine::internal::tables;
use storydeck_engine::{Deck, FieldValue, Portrait};

use crate::page::markup::escaped;
use crate::page::packed;
use crate::page::shell::built;

/// Only the page's own script may run, and nothing may be fetched.
const POLICY: &str = concat!(
    "default-src 'none'; script-src ",
    built!("export.hash"),
    " 'wasm-unsafe-eval'; style-src 'unsafe-inline'; img-src data:; base-uri 'none'; form-action 'none'"
);

/// All that goes into the file.
#[derive(Debug)]
pub struct Export<'a> {
    /// The deck.
    pub deck: &'a Deck,
    /// What it is called if it has no title.
    pub name: &'a str,
    /// The WebAssembly of `bindings/player`.
    pub engine: &'a [u8],
    /// The seed of the first run. With none it is left to chance.
    pub seed: Option<u64>,
    /// The path of each picture as the deck writes it, its media type and its bytes.
    pub pictures: Vec<(&'a str, &'static str, Vec<u8>)>,
}

impl Export<'_> {
    /// Stands near the start of each file, and tells it from a user's own.
    pub const MARK: &'static str = r#"<meta name="generator" content="storydeck export">"#;

    /// Whatever a deck may mean as the path of a picture. Some of it may be sounds, or icons.
    pub fn media(deck: &Deck) -> BTreeSet<&str> {
        fn path(portrait: &Portrait) -> Option<&str> {
            match portrait {
                Portrait::Icon(path) | Portrait::Sheet { source: path, .. } => Some(path),
                _ => None,
            }
        }
        let story = &tables(deck).story;
        let of_steps = story.steps.iter().flat_map(|step| {
            step.fields.iter().chain(step.rows.iter().flat_map(|row| &row.fields))
        });
        let fields = of_steps.chain(story.entities.iter().flat_map(|entity| &entity.fields));
        let of_fields = fields.filter_map(|(code, content)| match content {
            Content::Fixed(value) => match &**value {
                FieldValue::Media(path) => Some(&**path),
                FieldValue::Code(icon) if &**code == "icon" => Some(icon),
                FieldValue::Portrait(portrait) => path(portrait),
                _ => None,
            },
            _ => None,
        });
        let portraits = story.speakers.values().filter_map(|it| path(it.portrait.as_ref()?));
        of_fields.chain(portraits).chain(deck.theme().backdrop.as_deref()).collect()
    }

    /// The whole file.
    pub fn html(&self) -> String {
        let title = self.deck.title().unwrap_or(self.name);
        let pictures = self.pictures.iter().map(|(path, kind, bytes)| {
            ((*path).into(), format!("data:{kind};base64,{}", BASE64_STANDARD.encode(bytes)).into())
        });
        let story = json!({
            "title": title,
            "seed": self.seed.map(|seed| seed.to_string()),
            "languages": Vec::from_iter(self.deck.languages()),
            "pictures": Map::from_iter(pictures),
        });
        let deflated = |bytes: &[u8]| {
            BASE64_STANDARD.encode(miniz_oxide::deflate::compress_to_vec_zlib(bytes, 7))
        };
        format!(
            r#"<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
{mark}
<meta http-equiv="Content-Security-Policy" content="{POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<link rel="icon" href="data:,">
<style>{style}</style>
</head>
<body>
<main id="game" aria-label="The game"></main>
<footer id="menu"><p id="notice" role="status">This story needs a current web browser, with scripts turned on.</p></footer>
<script type="text/plain" id="packed-story">{story}</script>
<script type="text/plain" id="packed-deck">{deck}</script>
<script type="text/plain" id="packed-engine">{engine}</script>
<script>{script}</script>
</body>
</html>
"#,
            mark = Self::MARK,
            title = escaped(title),
            style = built!("export.css"),
            story = packed(&story),
            deck = deflated(&self.deck.to_bytes()),
            engine = deflated(self.engine),
            script = built!("export.js"),
        )
    }
}
