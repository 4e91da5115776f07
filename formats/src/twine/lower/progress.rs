//! Lowers `<<advance>>` and `<<range>>`, which give names to the stages of a variable.

use storydeck_engine::internal::model::{Builtin, Compare, Expr, Loose};
use storydeck_engine::{Span, Value};

use super::Lower;
use super::places::{self, child};
use super::requirements::position;
use super::value::Val;
use crate::twine::build::{self, literal};
use crate::twine::markup::Clause;
use crate::twine::quirk;
use crate::twine::terms::is_name;

impl Lower<'_> {
    pub(super) fn advance(&mut self, variable: &str, by: Val, span: Span) {
        let steps =
            self.sequence(variable.trim_start_matches(['$', '_']), span).unwrap_or_default();
        if by.constant() == Some(0.into()) {
            self.warn(quirk(
                span,
                "to TinyQBN, advancing by 0 is advancing by 1",
                "leave this out",
            ));
        }
        let now = self.read_named(variable, span);
        let (now, mut cases) = (self.plain(now, span), Vec::new());
        for (is_asked, by) in self.constants(by, span) {
            let wanted = by.as_text().map(|step| position(&steps, step));
            if steps.is_empty() || wanted == Some(None) {
                let what = format!(
                    "`{variable}` has no such progress or step, so TinyQBN stops with an error"
                );
                return drop(self.unknown_step(span, what));
            }
            let count =
                Some(build::as_number(&by)).filter(|it| *it != 0.0 && !it.is_nan()).unwrap_or(1.0);
            for (at, step) in steps.iter().enumerate() {
                let to =
                    wanted.flatten().map_or((at as f64 + count).max(0.0) as usize, |it| it.max(at));
                let is_there = build::all(
                    [is_asked.clone(), build::same(now.clone(), &step[0].as_str().into())],
                    span,
                );
                cases.push((is_there, literal(&*steps[to.min(steps.len() - 1)][0], span)));
            }
        }
        let next = build::loose(Loose::Call(Builtin::Else), build::one_of(cases, span), now);
        self.write_named(variable, Val::Plain(next), span);
    }

    pub(super) fn range(&mut self, clause: &Clause) {
        let (span, given) = (clause.span, self.arguments(clause));
        let variable =
            clause.arguments.first().map_or("", |it| it.written.text().trim_matches(['"', '\'']));
        let marks: Option<Vec<_>> = given.iter().skip(1).map(Val::constant).collect();
        let Some((marks, name)) =
            marks.filter(|it| is_range(it)).zip(variable.strip_prefix(['$', '_']))
        else {
            let what = "this is not a variable and then rising numbers with labels between, all written out";
            return drop(self.unknown_step(span, what));
        };
        let value = self.read_named(variable, span);
        let value = self.primitive(value, 0.into(), span);
        let (mut bands, mut label, mut passed) =
            (Vec::<(Option<&str>, Vec<Expr>)>::new(), None, literal(true, span));
        for mark in marks.iter().map(Some).chain([None]) {
            let is_below = match mark {
                Some(Value::Text(text)) => {
                    label = Some(&**text);
                    continue;
                }
                Some(end) => build::against(value.clone(), Compare::Below, build::as_number(end)),
                None => literal(true, span),
            };
            let within = build::all(
                [std::mem::replace(&mut passed, build::not(is_below.clone())), is_below],
                span,
            );
            let label = label.take();
            match bands.iter_mut().find(|it| it.0 == label) {
                Some(band) => band.1.push(within),
                None => bands.push((label, vec![within])),
            }
        }
        for (label, within) in bands {
            self.when(build::any(within, span), |this| {
                let flag = format!("{}_{name}", label.unwrap_or("undefined"));
                if is_name(&flag) {
                    this.assign(&child(places::TEMPORARIES, &flag), Val::of(true, span), span);
                }
                this.assign(
                    &format!("_{name}_range"),
                    Val::of(label.map_or(Value::Unset, Value::from), span),
                    span,
                );
            });
        }
    }
}

fn is_range(marks: &[Value]) -> bool {
    let numbers: Vec<_> = marks.iter().filter_map(Value::as_number).collect();
    marks.len() >= 2
        && marks.iter().all(|it| matches!(it, Value::Number(_) | Value::Text(_)))
        && numbers.is_sorted_by(|a, b| a < b)
        && !marks.windows(2).any(|it| it.iter().all(|it| it.as_text().is_some()))
}
