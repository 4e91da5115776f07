//! Finds the qualities that are constant lists, such as `Q.parties = ['left', 'right']`.

use std::rc::Rc;

use rustc_hash::FxHashMap;
use storydeck_engine::Value;

use crate::dendry::outline::Block;
use crate::js::{self, Dialect, ExprKind, Unary};

/// By quality: its list, or `None` if some script gives it anything else.
#[derive(Default)]
pub(in crate::dendry) struct Lists(FxHashMap<String, Option<Rc<[Value]>>>);

impl Lists {
    pub(in crate::dendry) fn of(scenes: &[Block]) -> Self {
        let mut lists = Self::default();
        let actions = scenes.iter().flat_map(|scene| {
            ["on-arrival", "on-display", "on-departure"].map(|name| scene.properties.get(name))
        });
        let blocks = actions.flatten().flat_map(|written| written.text().split("{!").skip(1));
        for (code, _) in blocks.filter_map(|rest| rest.split_once("!}")) {
            for statement in js::script(code, Dialect::Plain).unwrap_or_default() {
                statement.walk(&mut |expr| lists.note(expr));
            }
        }
        lists
    }

    pub(in crate::dendry) fn get(&self, quality: &str) -> Option<Rc<[Value]>> {
        self.0.get(quality)?.clone()
    }

    fn note(&mut self, expr: &js::Expr) {
        let (target, list) = match &expr.kind {
            ExprKind::Assign(op, target, value) => {
                (target, constants(value).filter(|_| op.is_none()))
            }
            ExprKind::Step { target, .. } => (target, None),
            _ => return,
        };
        if let Some((owner, quality)) = target.member()
            && owner.name() == Some("Q")
        {
            let known = self.0.entry(quality.to_owned()).or_insert_with(|| list.clone());
            known.take_if(|known| Some(&*known) != list.as_ref());
        }
    }
}

fn constants(list: &js::Expr) -> Option<Rc<[Value]>> {
    let ExprKind::Array(items) = &list.kind else { return None };
    let constant = |item: &js::Expr| match &item.kind {
        ExprKind::Number(number) => Some((*number).into()),
        ExprKind::Text(text) => Some(text.as_str().into()),
        ExprKind::Flag(flag) => Some((*flag).into()),
        ExprKind::Unary(Unary::Minus, size) if let ExprKind::Number(size) = size.kind => {
            Some((-size).into())
        }
        _ => None,
    };
    items.iter().map(constant).collect()
}
