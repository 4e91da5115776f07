//! Parses expressions, by precedence.

use super::token::{self, Kind, Token, fault};
use super::{
    At, Binary, Dialect, Expr, ExprKind, Function, MAX_DEPTH, Parsed, Stmt, StmtKind, Unary,
};

const RESERVED: &[&str] = &[
    "break",
    "case",
    "catch",
    "class",
    "const",
    "continue",
    "default",
    "do",
    "else",
    "export",
    "finally",
    "for",
    "if",
    "import",
    "in",
    "instanceof",
    "return",
    "switch",
    "throw",
    "try",
    "var",
    "while",
    "with",
];

/// Brackets take several calls a level, so each counts as this many more.
const BRACKETS: usize = 3;

pub(super) struct Parser<'a> {
    text: &'a str,
    dialect: Dialect,
    pub(super) next: Token<'a>,
    /// The token last taken.
    pub(super) last: At,
    depth: usize,
}

fn binary(sign: &'static str) -> Option<(Binary, u8)> {
    Some(match sign {
        "??" => (Binary::Else, 1),
        "||" => (Binary::Or, 1),
        "&&" => (Binary::And, 2),
        "|" => (Binary::Bits(sign), 3),
        "^" => (Binary::Bits(sign), 4),
        "&" => (Binary::Bits(sign), 5),
        "==" => (Binary::Equal, 6),
        "!=" => (Binary::Unequal, 6),
        "===" => (Binary::Same, 6),
        "!==" => (Binary::NotSame, 6),
        "<" => (Binary::Below, 7),
        "<=" => (Binary::AtMost, 7),
        ">" => (Binary::Above, 7),
        ">=" => (Binary::AtLeast, 7),
        "<<" | ">>" | ">>>" => (Binary::Bits(sign), 8),
        "+" => (Binary::Add, 9),
        "-" => (Binary::Subtract, 9),
        "*" => (Binary::Multiply, 10),
        "/" => (Binary::Divide, 10),
        "%" => (Binary::Remainder, 10),
        "**" => (Binary::Power, 11),
        _ => return None,
    })
}

impl<'a> Parser<'a> {
    pub(super) fn new(text: &'a str, dialect: Dialect) -> Parsed<Self> {
        let next = token::next(text, 0, dialect)?;
        Ok(Self { text, dialect, next, last: At::default(), depth: 0 })
    }

    pub(super) fn whole_expression(&mut self) -> Parsed<Expr> {
        let value = self.sequence()?;
        while self.eat(";")? {}
        if self.next.kind == Kind::End { Ok(value) } else { self.unexpected("an operator") }
    }

    pub(super) fn advance(&mut self) -> Parsed<()> {
        self.resume(self.next.at)
    }

    /// Goes on after `taken`.
    fn resume(&mut self, taken: At) -> Parsed<()> {
        self.last = taken;
        self.next = token::next(self.text, taken.end, self.dialect)?;
        Ok(())
    }

    /// Whether this sign or word is next.
    pub(super) fn sees(&self, wanted: &str) -> bool {
        matches!(self.next.kind, Kind::Sign(it) | Kind::Word(it) if it == wanted)
    }

    pub(super) fn eat(&mut self, wanted: &str) -> Parsed<bool> {
        if self.sees(wanted) { self.advance().map(|()| true) } else { Ok(false) }
    }

    pub(super) fn expect(&mut self, wanted: &str) -> Parsed<()> {
        if self.eat(wanted)? { Ok(()) } else { self.unexpected(&format!("`{wanted}`")) }
    }

    pub(super) fn unexpected<T>(&self, wanted: &str) -> Parsed<T> {
        let At { start, end } = self.next.at;
        if self.next.kind == Kind::End {
            return fault(self.last.start, self.last.end, format!("{wanted} should follow this"));
        }
        fault(start, end, format!("{wanted} should come here"))
    }

    /// The token after the one that ends at `end`.
    pub(super) fn token_after(&self, end: usize) -> Parsed<Token<'a>> {
        token::next(self.text, end, self.dialect)
    }

    /// Any word, even one that is an operator elsewhere.
    pub(super) fn word(&mut self) -> Parsed<String> {
        let written = &self.text[self.next.at.start..self.next.at.end];
        if matches!(self.next.kind, Kind::Number(_)) || !written.starts_with(token::is_in_word) {
            return self.unexpected("a name");
        }
        self.advance().map(|()| written.to_owned())
    }

    /// Runs `part` a level down. What `part` itself deepens is given back afterwards.
    pub(super) fn nested<T>(&mut self, part: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        let depth = self.depth;
        self.deepen()?;
        let parsed = part(self);
        self.depth = depth;
        parsed
    }

    fn deepen(&mut self) -> Parsed<()> {
        self.depth += 1;
        if self.depth <= MAX_DEPTH { Ok(()) } else { too_deep(self.next.at) }
    }

    fn node(&self, kind: ExprKind, start: At) -> Expr {
        Expr { kind, at: start.to(self.last) }
    }

    pub(super) fn sequence(&mut self) -> Parsed<Expr> {
        let start = self.next.at;
        let first = self.assignment()?;
        if !self.sees(",") {
            return Ok(first);
        }
        let mut all = vec![first];
        while self.eat(",")? {
            all.push(self.assignment()?);
        }
        Ok(self.node(ExprKind::Sequence(all), start))
    }

    pub(super) fn assignment(&mut self) -> Parsed<Expr> {
        let start = self.next.at;
        let left = self.operators(0)?;
        let kind = match self.next.kind {
            Kind::Sign("=>") => self.nested(|it| it.arrow(left))?,
            Kind::Sign("?") => self.nested(|it| {
                it.advance()?;
                let then = it.assignment()?;
                it.expect(":")?;
                Ok(ExprKind::Choose(Box::new([left, then, it.assignment()?])))
            })?,
            // Comparisons have been taken by now, so this assigns.
            Kind::Sign(sign) if sign.ends_with('=') => {
                let op = binary(&sign[..sign.len() - 1]).map(|it| it.0);
                let target = assignable(left)?;
                self.advance()?;
                ExprKind::Assign(op, target, Box::new(self.nested(Self::assignment)?))
            }
            _ => return Ok(left),
        };
        Ok(self.node(kind, start))
    }

    fn arrow(&mut self, head: Expr) -> Parsed<ExprKind> {
        self.advance()?;
        let written = if let ExprKind::Sequence(all) = head.kind { all } else { vec![head] };
        let body = if self.sees("{") {
            self.block()?
        } else {
            let value = self.assignment()?;
            vec![Stmt { at: value.at, kind: StmtKind::Return(Some(value)) }]
        };
        Ok(ExprKind::Function(Function { parameters: names(&written), body }))
    }

    /// From the `(` of a function on.
    pub(super) fn function(&mut self) -> Parsed<Function> {
        self.expect("(")?;
        Ok(Function { parameters: names(&self.list(")")?), body: self.block()? })
    }

    fn operators(&mut self, weakest: u8) -> Parsed<Expr> {
        let start = self.next.at;
        let mut left = self.nested(|it| {
            it.depth += BRACKETS;
            it.unary()
        })?;
        let mut height = None;
        loop {
            let found = match self.next.kind {
                Kind::Sign(sign) => binary(sign),
                Kind::Word("in") => Some((Binary::In, 7)),
                Kind::Word("instanceof") => Some((Binary::InstanceOf, 7)),
                _ => None,
            };
            let Some((op, strength)) = found.filter(|it| it.1 >= weakest) else { return Ok(left) };
            self.advance()?;
            let right = self.nested(|it| it.operators(strength + u8::from(op != Binary::Power)))?;
            self.grow(&mut height, &left, [&right])?;
            left = self.node(ExprKind::Binary(op, Box::new(left), Box::new(right)), start);
        }
    }

    /// A chain pushes its first part down without any recursion here, so its height is counted.
    fn grow<'e>(
        &self,
        height: &mut Option<usize>,
        first: &Expr,
        added: impl IntoIterator<Item = &'e Expr>,
    ) -> Parsed<()> {
        let so_far = height.unwrap_or_else(|| height_of(first));
        let grown = 1 + added.into_iter().map(height_of).fold(so_far, usize::max);
        *height = Some(grown);
        if self.depth + grown <= MAX_DEPTH { Ok(()) } else { too_deep(self.last) }
    }

    fn unary(&mut self) -> Parsed<Expr> {
        let start = self.next.at;
        let (Kind::Sign(sign) | Kind::Word(sign)) = self.next.kind else { return self.postfix() };
        let op = match (sign, &self.next.kind) {
            ("!", _) => Unary::Not,
            ("-" | "--", _) => Unary::Minus,
            ("+" | "++", _) => Unary::Plus,
            ("~", _) => Unary::BitNot,
            ("typeof", _) => Unary::TypeOf,
            ("void", _) => Unary::Void,
            ("delete", _) => Unary::Delete,
            ("def" | "ndef", Kind::Sign(_)) => Unary::Defined,
            _ => return self.postfix(),
        };
        self.advance()?;
        let operand = self.nested(Self::unary)?;
        let kind = match sign {
            "++" | "--" => step(operand, sign, true)?,
            "ndef" => {
                let defined = self.node(ExprKind::Unary(op, Box::new(operand)), start);
                ExprKind::Unary(Unary::Not, Box::new(defined))
            }
            _ => ExprKind::Unary(op, Box::new(operand)),
        };
        Ok(self.node(kind, start))
    }

    fn postfix(&mut self) -> Parsed<Expr> {
        let start = self.next.at;
        let value = self.chain(true)?;
        match self.next.kind {
            // On a line of its own, `++` belongs to the next statement.
            Kind::Sign(sign @ ("++" | "--")) if !self.next.on_new_line => {
                self.advance()?;
                Ok(self.node(step(value, sign, false)?, start))
            }
            _ => Ok(value),
        }
    }

    /// A value with its members and, unless it is what `new` makes, its calls.
    fn chain(&mut self, with_calls: bool) -> Parsed<Expr> {
        let start = self.next.at;
        let mut value = self.primary()?;
        let mut height = None;
        loop {
            let is_optional = self.eat("?.")?;
            let kind = if with_calls && self.eat("(")? {
                let arguments = self.list(")")?;
                self.grow(&mut height, &value, &arguments)?;
                ExprKind::Call(Box::new(value), arguments)
            } else {
                let key = if self.eat("[")? {
                    let key = self.sequence()?;
                    self.expect("]").map(|()| key)?
                } else if is_optional || self.eat(".")? {
                    Expr { kind: ExprKind::Text(self.word()?), at: self.last }
                } else {
                    return Ok(value);
                };
                self.grow(&mut height, &value, [&key])?;
                ExprKind::Member(Box::new(value), Box::new(key))
            };
            value = self.node(kind, start);
        }
    }

    fn primary(&mut self) -> Parsed<Expr> {
        let start = self.next.at;
        let kind = match self.next.kind.clone() {
            Kind::Sign("/" | "/=") => {
                self.resume(At { end: token::pattern_end(self.text, start.start)?, ..start })?;
                ExprKind::Pattern
            }
            Kind::Sign("`") => self.template()?,
            Kind::Word(word) if !RESERVED.contains(&word) => {
                self.advance()?;
                self.worded(word)?
            }
            Kind::Number(number) => self.advance().map(|()| ExprKind::Number(number))?,
            Kind::Text(text) => self.advance().map(|()| ExprKind::Text(text))?,
            _ if self.eat("[")? => ExprKind::Array(self.list("]")?),
            _ if self.eat("{")? => self.object()?,
            _ if self.eat("(")? => {
                let mut all = self.list(")")?;
                match all.len() {
                    0 if !self.sees("=>") => return self.unexpected("`=>`"),
                    1 => all.remove(0).kind,
                    _ => ExprKind::Sequence(all),
                }
            }
            _ => return self.unexpected("a value"),
        };
        Ok(self.node(kind, start))
    }

    fn worded(&mut self, word: &str) -> Parsed<ExprKind> {
        Ok(match word {
            "true" | "false" => ExprKind::Flag(word == "true"),
            "null" => ExprKind::Null,
            "function" => {
                if !self.sees("(") {
                    self.word()?;
                }
                ExprKind::Function(self.function()?)
            }
            "new" => {
                let made = self.nested(|it| it.chain(false))?;
                ExprKind::New(Box::new(made), if self.eat("(")? { self.list(")")? } else { vec![] })
            }
            _ => ExprKind::Name(word.to_owned()),
        })
    }

    fn template(&mut self) -> Parsed<ExprKind> {
        let mut parts = Vec::new();
        loop {
            let start = self.next.at.end;
            let (text, end) = token::quoted(self.text, start, '`')?;
            parts.push(Expr { kind: ExprKind::Text(text), at: At { start, end } });
            if self.text[end..].starts_with('`') {
                self.resume(At { start: end, end: end + 1 })?;
                return Ok(ExprKind::Template(parts));
            }
            self.resume(At { start: end, end: end + 2 })?;
            parts.push(self.sequence()?);
            if !self.sees("}") {
                return self.unexpected("`}`");
            }
        }
    }

    /// Values between commas, up to and with `closer`.
    fn list(&mut self, closer: &str) -> Parsed<Vec<Expr>> {
        let mut all = Vec::new();
        while !self.eat(closer)? {
            all.push(self.element()?);
            if !self.sees(closer) && !self.eat(",")? {
                return self.unexpected(&format!("`{closer}`"));
            }
        }
        Ok(all)
    }

    fn element(&mut self) -> Parsed<Expr> {
        let start = self.next.at;
        if !self.eat("...")? {
            return self.assignment();
        }
        let spread = ExprKind::Spread(Box::new(self.assignment()?));
        Ok(self.node(spread, start))
    }

    fn object(&mut self) -> Parsed<ExprKind> {
        let mut pairs = Vec::new();
        while !self.eat("}")? {
            pairs.push(self.property()?);
            if !self.sees("}") && !self.eat(",")? {
                return self.unexpected("`}`");
            }
        }
        Ok(ExprKind::Object(pairs))
    }

    fn property(&mut self) -> Parsed<(Expr, Expr)> {
        let start = self.next.at;
        let key = match self.next.kind.clone() {
            Kind::Sign("...") => {
                return Ok((Expr { kind: ExprKind::Null, at: start }, self.element()?));
            }
            Kind::Text(_) | Kind::Number(_) => self.primary()?,
            _ if self.eat("[")? => {
                let key = self.assignment()?;
                self.expect("]").map(|()| key)?
            }
            _ => Expr { kind: ExprKind::Text(self.word()?), at: start },
        };
        let value = match &key.kind {
            _ if self.eat(":")? => return Ok((key, self.assignment()?)),
            _ if self.sees("(") => ExprKind::Function(self.function()?),
            ExprKind::Text(name) => ExprKind::Name(name.clone()),
            _ => return self.unexpected("`:`"),
        };
        Ok((key, self.node(value, start)))
    }
}

fn too_deep<T>(at: At) -> Parsed<T> {
    fault(at.start, at.end, "this is nested or chained too deeply")
}

/// How far down the tree goes. A function's statements count as one level.
fn height_of(value: &Expr) -> usize {
    // The walk is outermost first, and a part lies within the bytes of its whole.
    let (mut open, mut most) = (Vec::<At>::new(), 0);
    value.walk(&mut |part| {
        while open.last().is_some_and(|it| part.at.start < it.start || part.at.end > it.end) {
            open.pop();
        }
        open.push(part.at);
        most = most.max(open.len());
    });
    most
}

fn names(parameters: &[Expr]) -> Vec<String> {
    parameters.iter().map(|it| it.name().unwrap_or_default().to_owned()).collect()
}

fn assignable(target: Expr) -> Parsed<Box<Expr>> {
    match target.kind {
        ExprKind::Name(_) | ExprKind::Member(..) | ExprKind::Array(_) | ExprKind::Object(_) => {
            Ok(Box::new(target))
        }
        _ => fault(target.at.start, target.at.end, "nothing can be assigned to this"),
    }
}

fn step(target: Expr, sign: &str, is_prefix: bool) -> Parsed<ExprKind> {
    let by = if sign == "++" { 1.0 } else { -1.0 };
    Ok(ExprKind::Step { target: assignable(target)?, by, is_prefix })
}
