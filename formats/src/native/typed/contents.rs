//! Reads the value of a field as what its type says that it holds.

use rustc_hash::FxHashMap;
use storydeck_engine::Diagnostic;
use storydeck_engine::internal::model::{
    Arith, Content, Expr, ExprKind, Field, Item, Name, Quality,
};
use storydeck_engine::internal::nearest;

use super::Typed;
use super::spec::{Holds, Spec};
use crate::native::fields::Fields;
use crate::native::keys::typed as keys;
use crate::native::{Reader, values};
use crate::tree::{Node, Shape};

/// Fractions that add up to 1 on paper may come to a little more.
const SLACK: f64 = 1e-9;

impl Reader<'_> {
    /// The fields among `specs` that are not blank, repeaters apart.
    pub(super) fn contents(&mut self, specs: &[Spec], given: &[&Fields]) -> Vec<Field> {
        let field = |spec: &Spec| {
            let content = match self.given(spec, given) {
                Some(node) => self.content(spec, node),
                None => spec.default.clone(),
            };
            // An empty grid still has a shape to draw.
            let content = content.or(match spec.kind {
                Holds::Items(grid @ Some(_)) => Some(Content::Items(Vec::new(), grid)),
                _ => None,
            });
            Some(Field::new(&spec.code, placed(content?, spec)))
        };
        specs.iter().filter(|spec| !spec.is_repeater()).filter_map(field).collect()
    }

    /// The value of a field in the first of these maps that has one.
    pub(super) fn given<'n>(&mut self, spec: &Spec, maps: &[&Fields<'n>]) -> Option<&'n Node<'n>> {
        let mut nodes = maps.iter().filter_map(|map| map.get(&spec.code));
        let node = nodes.next();
        if let Some((first, second)) = node.zip(nodes.next()) {
            self.repeated(&spec.code, self.span(second), self.span(first));
        }
        let is_lacking = node.map_or(spec.default.is_none(), is_blank)
            && !maps.iter().any(|map| map.has_unknown() || node.is_none() && map.has(&spec.code));
        if spec.is_required && is_lacking {
            let message = format!("`{}` is required here", spec.code);
            let fault =
                Diagnostic::error("missing-key", maps[0].span(), message, "give it a value");
            self.diagnostics.push(fault.see(spec.span, "its type asks for it here"));
        }
        node
    }

    /// `None` if it is blank, or faulty.
    pub(super) fn content(&mut self, spec: &Spec, node: &Node) -> Option<Content> {
        if is_blank(node) {
            return None;
        }
        let key = &*spec.code;
        Some(match &spec.kind {
            Holds::Text => Content::Text(self.prose(node, key)?),
            Holds::Number(bounds) => Content::Value(self.amount(node, key, bounds.as_deref())?),
            Holds::Flag => Content::Condition(match node.text().and_then(values::flag) {
                Some(flag) => Expr::new(ExprKind::Flag(flag), self.span(node)),
                None => self.tests(node, key)?,
            }),
            Holds::Select(options) => {
                Content::Code(self.one_of(node, key, options.iter().map(|it| &*it.text))?.into())
            }
            Holds::Code => Content::Code(self.words(node, key)?.trim().into()),
            Holds::Media => Content::Media(self.words(node, key)?.trim().into()),
            Holds::Speaker => Content::Speaker(self.voice(node)?),
            Holds::Entity(of) => {
                let name = self.name(node, key)?;
                Content::Entity(self.member(name, of.as_ref(), key)?)
            }
            Holds::Entities(of) => {
                let names = self.names(node, key).into_iter();
                Content::Entities(
                    names.filter_map(|it| self.member(it, of.as_ref(), key)).collect(),
                )
            }
            Holds::Variable => {
                let name = self.name(node, key)?;
                Content::Variable(self.typed.bound(name))
            }
            Holds::Variables => {
                let names = self.names(node, key).into_iter();
                Content::Variables(names.map(|name| self.typed.bound(name)).collect())
            }
            Holds::Point(_) => Content::Point(self.fractions(node, key)?, "".into()),
            Holds::Rectangle(_) => Content::Rectangle(self.fractions(node, key)?, "".into()),
            Holds::Items(grid) => Content::Items(self.item_list(node, *grid), *grid),
            Holds::Data => Content::Data(Box::new(self.datum(node))),
            Holds::Rows { .. } => return None,
        })
    }

    /// A speaker need not be declared, but one who is nearly declared is likely a slip.
    fn voice(&mut self, node: &Node) -> Option<Name> {
        let name = self.name(node, "speaker")?;
        let Typed { cast, heard, .. } = &mut self.typed;
        let speakers = self.model.speakers.iter().map(|speaker| &*speaker.id.text);
        if !cast.places.contains_key(&name.text)
            && heard.len() < 10_000
            && heard.insert(name.text.clone())
            && !speakers.clone().any(|id| *id == *name.text)
            && let Some(near) =
                nearest(&name.text, speakers.chain(cast.ids.iter().map(|id| &*id.text)).take(1000))
        {
            let message =
                format!("`{}` is not among the speakers, and is shown by that name", name.text);
            let hint = format!("did you mean `{near}`?");
            self.warn("unknown-speaker", name.span, message, hint);
        }
        Some(name)
    }

    fn amount(&mut self, node: &Node, key: &str, bounds: Option<&Quality>) -> Option<Expr> {
        let expr = self.expr(node, key)?;
        let span = expr.span;
        let ExprKind::Number(number) = expr.kind else {
            // Adding nothing has the compiler refuse what is no number.
            let sides = Box::new([expr, Expr::number(0.0, span)]);
            return Some(Expr::new(ExprKind::Arith(Arith::Add, sides), span));
        };
        let below = bounds.and_then(|it| it.min).filter(|&min| number < min);
        let above = bounds.and_then(|it| it.max).filter(|&max| number > max);
        if let Some(bound) = below.or(above) {
            let (side, more) = if below.is_some() { ("below", "more") } else { ("above", "less") };
            let message = format!("`{key}` cannot be {side} {bound}");
            self.error("bad-value", span, message, format!("write {bound} or {more}"));
        }
        Some(expr)
    }

    /// A point or a rectangle.
    fn fractions<const N: usize>(&mut self, node: &Node, key: &str) -> Option<[f64; N]> {
        let form = if N == 2 { "[x, y]" } else { "[x, y, width, height]" };
        let (parts, span) = (node.one_or_more(), self.span(node));
        if parts.len() != N {
            let hint =
                format!("write `{key}: {form}`, each from 0 to 1, with a point for a fraction");
            self.error("wrong-shape", span, format!("`{key}` takes {N} numbers"), hint);
            return None;
        }
        let numbers: Vec<_> = parts.iter().filter_map(|part| self.number(part, key)).collect();
        let numbers = <[f64; N]>::try_from(numbers).ok()?;
        let (corner, size) = numbers.split_at(2);
        if numbers.iter().any(|number| !(0.0..=1.0).contains(number)) {
            let hint = format!(
                "{form} are fractions of the picture, from 0 to 1; divide pixels by its width and height"
            );
            self.warn("off-picture", span, format!("this {key} lies off the picture"), hint);
        } else if corner.iter().zip(size).any(|(from, size)| from + size > 1.0 + SLACK) {
            let hint =
                "it is a corner, a width and a height: x + width and y + height are at most 1";
            self.warn(
                "off-picture",
                span,
                format!("this {key} runs past the picture's edge"),
                hint,
            );
        }
        Some(numbers)
    }

    /// An entry may be an item's id alone.
    pub(super) fn item_list(&mut self, node: &Node, grid: Option<[u32; 2]>) -> Vec<Item> {
        let (mut items, mut cells) = (Vec::new(), FxHashMap::default());
        for entry in node.one_or_more().iter().filter(|entry| !entry.is_null()) {
            let Some(item) = self.item(entry) else { continue };
            let span = self.span(entry);
            if let Some([capacity, columns]) = grid {
                let is_off = |[column, row]: [u32; 2]| {
                    let place = u64::from(row) * u64::from(columns) + u64::from(column);
                    column >= columns || place >= capacity.into()
                };
                if item.cell.is_some_and(is_off) {
                    let message =
                        format!("a grid of {capacity} in {columns} columns has no such cell");
                    self.error("bad-value", span, message, "a cell is [column, row], each from 0");
                } else if items.len() == capacity as usize {
                    let message = format!("this list has room for only {capacity}");
                    self.error("bad-value", span, message, "remove some, or raise its `capacity`");
                } else if let Some(first) = item.cell.and_then(|cell| cells.insert(cell, span)) {
                    let hint = "move one of them, or join the two with `count`";
                    let fault = Diagnostic::error("conflict", span, "this cell is taken", hint);
                    self.diagnostics.push(fault.see(first, "by this item"));
                }
            }
            items.push(item);
        }
        items
    }

    fn item(&mut self, node: &Node) -> Option<Item> {
        let named = |reader: &mut Self, node: &Node| -> Option<Name> {
            let name = reader.name(node, "item")?;
            reader.member(name, None, "item")
        };
        if node.text().is_some() {
            return Some(Item { item: named(self, node)?, count: 1, cell: None });
        }
        let fields = self.fields(node, &keys::ITEM)?;
        let item = self.required(&fields, "item").and_then(|item| named(self, item));
        let count = fields.get("count").and_then(|count| self.count(count, "count", 1));
        let cell = fields.get("cell").and_then(|cell| match cell.one_or_more() {
            [column, row] => Some([self.count(column, "cell", 0)?, self.count(row, "cell", 0)?]),
            _ => {
                let hint = "write `cell: [column, row]`, each from 0";
                self.error("wrong-shape", self.span(cell), "`cell` takes 2 numbers", hint);
                None
            }
        });
        Some(Item { item: item?, count: count.unwrap_or(1), cell })
    }
}

fn is_blank(node: &Node) -> bool {
    match &node.shape {
        Shape::List(items) => items.is_empty(),
        _ => node.text().is_some_and(|text| text.trim().is_empty()),
    }
}

/// A default is read before its picture is settled, so the picture is added here.
fn placed(mut content: Content, spec: &Spec) -> Content {
    if let (Content::Point(_, on) | Content::Rectangle(_, on), Some(picture)) =
        (&mut content, spec.picture())
    {
        on.clone_from(&picture.text);
    }
    content
}
