//! Lowers the library's widgets, which show cards, and sends its other macros on their way.

use storydeck_engine::Span;
use storydeck_engine::internal::model::{Name, Step};

use super::places::SETUP;
use super::value::{List, Val};
use super::{Card, Lower};
use crate::twine::build::{self, literal};
use crate::twine::quirk;
use crate::twine::terms::Prefix;

pub(super) const COVER: &str = "_qbn_cover";

/// The widgets that authors paste in.
const WIDGETS: &[&str] = &[
    "cover",
    "content",
    "linkto",
    "coverbox",
    "contentbox",
    "linkbox",
    "cardrow",
    "cardcolumn",
    "cardlist",
    "linkif",
    "linkcontents",
    "comma",
];

impl Lower<'_> {
    fn include_card(&mut self, card: &Card, span: Span) {
        let outer = self.frame.card.replace(card.title.clone());
        self.text_of(&card.title, &card.nodes, span);
        self.frame.card = outer;
    }

    fn content(&mut self, card: &Card, span: Span) {
        let within = self.showing.len();
        if self.showing.contains(&card.title) && self.within.contains(&card.title)
            || within >= self.most_contents
        {
            return drop(
                self.unknown_step(span, "cards that show one another without end are not followed"),
            );
        }
        self.has_nested_contents |= within > 0;
        if card.terms.requirements.iter().any(|it| it.prefix == Prefix::Also)
            && card.number.is_some()
        {
            let message =
                format!("`<<content>>` shows `{}` even when its `also-` fails", card.title);
            self.warn(quirk(
                span,
                message,
                "show its cover and `<<linkcontents>>`, or test `QBN.available` first",
            ));
        }
        self.showing.push(card.title.clone());
        let steps = self.collect(|this| {
            match this.index.widgets.get("content").filter(|it| it.has_effects) {
                Some(own) => {
                    this.widget("content", &own.body, vec![Val::of(&*card.title, span)], None, span)
                }
                None => {
                    this.assign(COVER, Val::unset(span), span);
                    this.include_card(card, span);
                    this.discard(card);
                }
            }
        });
        self.showing.pop();
        match card.number.filter(|&it| !self.index.entries[it].is_special) {
            Some(number) => {
                self.draft.shown.insert(number);
                self.note_write(&card.title);
                self.touched.push((format!("(plays of {})", card.title).into(), true));
                self.emit(Step::Inline(Name::new(&*card.title, span), steps));
            }
            None => self.steps.extend(steps),
        }
    }

    /// Runs one of the library's widgets, or a macro that takes only values. Says whether it is one.
    pub(super) fn library_call(&mut self, name: &str, given: &[Val], span: Span) -> bool {
        let own = self.index.widgets.get(name).filter(|it| it.has_effects && name != "content");
        if own.is_some() && WIDGETS.contains(&name) {
            return false;
        }
        let nth = |nth: usize| given.get(nth).cloned().unwrap_or(Val::unset(span));
        let or_current = |this: &Self, at: usize| {
            given.get(at).cloned().unwrap_or(Val::of(&*this.current_card(), span))
        };
        match name {
            "includecard" => self.with_card(nth(0), span, |this, card| {
                this.draft.included.extend(card.number);
                this.include_card(card, span);
            }),
            "cover" => self.with_card(nth(0), span, |this, card| {
                this.assign(COVER, Val::of(true, span), span);
                this.include_card(card, span);
                this.assign(COVER, Val::unset(span), span);
            }),
            "content" => self.with_card(nth(0), span, |this, card| this.content(card, span)),
            "linkto" => self.with_card(nth(0), span, |this, card| {
                this.link_to_card(card, Val::of(&*card.title, span), card.span)
            }),
            "coverbox" | "contentbox" | "linkbox" => {
                self.call_macro(
                    if name == "linkbox" { "linkto" } else { name.trim_end_matches("box") },
                    given.to_vec(),
                    span,
                );
                self.words("\n");
            }
            "includeall" | "cardrow" | "cardcolumn" | "cardlist" => {
                self.show_all(name, nth(0), &nth(1), &nth(2), span)
            }
            "linkif" => {
                let (test, label) =
                    (self.truth(nth(0), span), given.get(2).cloned().unwrap_or(nth(1)));
                let link = |this: &mut Self| {
                    this.with_card(nth(1), span, |this, card| {
                        this.link_to_card(card, label.clone(), span)
                    })
                };
                self.branch(test, link, |this| this.print(label.clone(), span));
            }
            "linkcontents" => self.with_card(or_current(self, 1), span, |this, card| {
                let (test, title) = (this.passes(card, true), Val::of(&*card.title, span));
                let label = given.first().cloned().unwrap_or(title.clone());
                this.call_macro("linkif", vec![Val::Plain(test), title, label], span);
            }),
            "requirements" => self.with_card(or_current(self, 0), span, |this, card| {
                let listed = card.terms.requirements.iter().filter(|it| it.prefix != Prefix::None);
                this.words(&listed.map(|it| &*it.written).collect::<Vec<_>>().join(", "));
            }),
            "comma" => self.words(", "),
            "addcard" => self.add_card(nth(0), nth(1), span),
            "removecard" => self.remove_card(nth(0), nth(1), span),
            "cardpriority" => self.rerank(nth(0), nth(1), span),
            "progress" if let Some(variable) = nth(0).text() => {
                self.write_field(
                    SETUP,
                    variable.trim_start_matches(['$', '_']),
                    List::of(given[1..].to_vec(), span).into(),
                    span,
                );
                self.write_named(variable, nth(1), span);
            }
            "advance" if let Some(variable) = nth(0).text() => self.advance(variable, nth(1), span),
            _ => return false,
        }
        true
    }

    fn show_all(&mut self, name: &str, cards: Val, wrapper: &Val, between: &Val, span: Span) {
        let usual = if matches!(name, "cardrow" | "cardcolumn") { "contentbox" } else { "content" };
        let wrapper = match (wrapper.text(), wrapper.constant()) {
            (Some(wrapper), _) if !wrapper.is_empty() => wrapper,
            (_, Some(_)) => usual,
            _ if *wrapper == Val::Null => usual,
            _ => {
                return drop(self.unknown_step(
                    span,
                    "a wrapper that is chosen as the story runs is not followed",
                ));
            }
        };
        let between = match between.text() {
            _ if name == "cardlist" => ", ",
            Some(name) if self.index.widgets.contains_key(name) || name == "comma" => ", ",
            other => other.filter(|it| !it.contains(['<', '['])).unwrap_or(" "),
        };
        let (list, mut earlier) = (self.list(cards, span), Vec::new());
        let has_commas = !between.trim().is_empty();
        self.each(&list, span, &mut |this, item| {
            let follows = if has_commas {
                build::any(earlier.iter().rev().take(32).cloned(), span)
            } else {
                literal(true, span)
            };
            this.when(follows, |this| this.words(between));
            earlier.push(item.when.clone());
            this.call_macro(wrapper, vec![item.value.clone()], span);
        });
    }
}
