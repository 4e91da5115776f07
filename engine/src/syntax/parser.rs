//! The grammar of expressions and effects.

use std::ops::Range;

use super::token::{Token, quoted, token_at, unspaced};
use super::{Parsed, Place, syntax};
use crate::model::{Arith, Assign, Distribution, Expr, ExprKind, Function, Name, Step, Subject};
use crate::spelling::nearest;
use crate::{Diagnostic, Span};

/// Brackets, `not` and `-` inside one another.
const MAX_NESTING: usize = 100;

const FUNCTIONS: [(&str, Function); 8] = [
    ("min", Function::Min),
    ("max", Function::Max),
    ("abs", Function::Abs),
    ("floor", Function::Floor),
    ("round", Function::Round),
    ("chance", Function::Chance),
    ("random", Function::Random),
    ("level", Function::Level),
];
const PRODUCTS: [Arith; 3] = [Arith::Multiply, Arith::Divide, Arith::Remainder];
const HISTORY: [&str; 5] = ["played", "since", "chose", "picked", "progress"];

pub(super) struct Parser<'a> {
    text: &'a str,
    place: Place<'a>,
    token: Token<'a>,
    bytes: Range<usize>,
    /// Where the token before this one ended.
    behind: usize,
    nesting: usize,
    /// Operators in the expression so far, which bounds the depth of its tree.
    operators: usize,
}

impl<'a> Parser<'a> {
    pub(super) fn new(text: &'a str, place: Place<'a>) -> Parsed<Self> {
        let (token, bytes) = token_at(text, 0, place)?;
        Ok(Self { text, place, token, bytes, behind: 0, nesting: 0, operators: 0 })
    }

    pub(super) fn whole_expr(mut self) -> Parsed<Expr> {
        let expr = self.expr()?;
        match self.token {
            Token::End => Ok(expr),
            _ => Err(self.stray("join tests with `and` or `or`")),
        }
    }

    pub(super) fn effects(mut self) -> Parsed<Vec<Step>> {
        let mut steps = Vec::new();
        loop {
            while self.eat(Token::Mark(';'))? {}
            if self.token == Token::End {
                return Ok(steps);
            }
            self.operators = 0;
            steps.push(Step::Set(self.assign()?));
            let on_a_new_line =
                || self.text[self.behind..self.bytes.start.max(self.behind)].contains('\n');
            if !matches!(self.token, Token::End | Token::Mark(';')) && !on_a_new_line() {
                return Err(
                    self.unexpected("separate effects with `;`, as in `coin -= 1; fed = true`")
                );
            }
        }
    }

    fn assign(&mut self) -> Parsed<Assign> {
        const FORM: &str = "an effect is a quality, then `=`, `+=`, `-=` or `*=`, then a value";
        let (Token::Word(name) | Token::Ticked(name) | Token::Quoted(name)) = self.token else {
            return Err(self.unexpected(FORM));
        };
        let mut quality = Name::new(name, self.span());
        if (self.at_word("progress") || self.at_word("picked")) && self.is_call() {
            if let Expr { kind: ExprKind::Name(name), span } = self.atom()? {
                quality = Name::new(name, span);
            }
        } else {
            self.advance()?;
        }
        let name = &*quality.text;
        let op = match self.token {
            Token::Assign(op) => op,
            Token::Compare(_) => {
                return Err(syntax(self.span(), "this is a test, not an effect", FORM));
            }
            _ if name == "if" => {
                let hint = "write it as an item of a list: `{if: condition, do: effects}`";
                return Err(syntax(quality.span, "`if` cannot stand inside an effect", hint));
            }
            Token::End | Token::Mark(';') => {
                let hint =
                    format!("say what happens to it, as in `{name} = true` or `{name} += 1`");
                return Err(syntax(quality.span, format!("`{name}` alone does nothing"), hint));
            }
            _ => return Err(self.unexpected(FORM)),
        };
        self.advance()?;
        let value = self.expr()?;
        // `a = 1 and b = 2` would otherwise be blamed on its second `=`.
        if let (ExprKind::All(_), Token::Assign(_)) = (&value.kind, self.token) {
            return Err(syntax(
                value.span,
                "`and` does not join effects",
                "separate them with `;`",
            ));
        }
        Ok(Assign { quality, op, value })
    }

    // Most operands stand alone, so each level is entered only once its operator has been seen.
    fn expr(&mut self) -> Parsed<Expr> {
        let start = self.bytes.start;
        let first = self.all()?;
        if self.at_word("or") {
            self.joined((start, first), "or", ExprKind::Any, Self::all)
        } else {
            Ok(first)
        }
    }

    #[inline(always)]
    fn all(&mut self) -> Parsed<Expr> {
        let start = self.bytes.start;
        let first = self.negated()?;
        if self.at_word("and") {
            self.joined((start, first), "and", ExprKind::All, Self::negated)
        } else {
            Ok(first)
        }
    }

    fn joined(
        &mut self,
        (start, first): (usize, Expr),
        word: &str,
        join: fn(Vec<Expr>) -> ExprKind,
        part: fn(&mut Self) -> Parsed<Expr>,
    ) -> Parsed<Expr> {
        let mut parts = Vec::with_capacity(4);
        parts.push(first);
        // Parts stand side by side, so the deepest one counts and not their sum.
        let (before, mut deepest) = (self.operators, self.operators);
        while self.at_word(word) {
            self.advance()?;
            self.operators = before;
            parts.push(part(self)?);
            deepest = deepest.max(self.operators);
        }
        self.operators = deepest;
        Ok(self.since(start, join(parts)))
    }

    fn negated(&mut self) -> Parsed<Expr> {
        if !self.at_word("not") {
            return self.comparison();
        }
        let start = self.bytes.start;
        self.advance()?;
        let inner = self.nested(Self::negated)?;
        Ok(self.since(start, ExprKind::Not(Box::new(inner))))
    }

    fn comparison(&mut self) -> Parsed<Expr> {
        let start = self.bytes.start;
        let left = self.sum()?;
        let kind = if let Token::Compare(op) = self.token {
            self.advance()?;
            ExprKind::Compare(op, Box::new([left, self.sum()?]))
        } else if self.at_word("in") {
            self.member_of(left)?
        } else if self.at_word("not") && self.word_follows("in") {
            self.advance()?;
            let member = self.member_of(left)?;
            ExprKind::Not(Box::new(self.since(start, member)))
        } else {
            return Ok(left);
        };
        if let Token::Compare(_) = self.token {
            let hint = "write each on its own, as in `1 < coin and coin < 5`";
            return Err(syntax(self.span(), "comparisons do not chain", hint));
        }
        Ok(self.since(start, kind))
    }

    fn member_of(&mut self, left: Expr) -> Parsed<ExprKind> {
        self.advance()?;
        if self.token != Token::Mark('[') {
            return Err(self.unexpected("`in` takes a list, as in `place in [harbour, market]`"));
        }
        Ok(ExprKind::In(Box::new(left), self.list(']')?))
    }

    #[inline(always)]
    fn sum(&mut self) -> Parsed<Expr> {
        let start = self.bytes.start;
        let first = self.signed()?;
        if !matches!(self.token, Token::Arith(_)) {
            return Ok(first);
        }
        let first = self.chain((start, first), &PRODUCTS, Self::signed)?;
        self.chain((start, first), &[Arith::Add, Arith::Subtract], |parser| {
            let first = (parser.bytes.start, parser.signed()?);
            parser.chain(first, &PRODUCTS, Self::signed)
        })
    }

    fn chain(
        &mut self,
        (start, mut left): (usize, Expr),
        ops: &[Arith],
        part: fn(&mut Self) -> Parsed<Expr>,
    ) -> Parsed<Expr> {
        while let Token::Arith(op) = self.token
            && ops.contains(&op)
        {
            self.operators += 1;
            if self.operators > Expr::MAX_DEPTH / 2 {
                let message = format!("this has more than {} operators", Expr::MAX_DEPTH / 2);
                return Err(self.past_limit(message));
            }
            self.advance()?;
            let right = part(self)?;
            left = self.since(start, ExprKind::Arith(op, Box::new([left, right])));
        }
        Ok(left)
    }

    fn signed(&mut self) -> Parsed<Expr> {
        let Token::Arith(sign @ (Arith::Add | Arith::Subtract)) = self.token else {
            return self.atom();
        };
        let start = self.bytes.start;
        self.advance()?;
        let inner = self.nested(Self::signed)?;
        let kind = match (sign, &inner.kind) {
            (Arith::Add, ExprKind::Number(_)) => inner.kind,
            (Arith::Add, _) => {
                let span = (self.place)(start..start + 1);
                return Err(syntax(
                    span,
                    "this `+` has nothing before it",
                    "to add, write `coin += 1`",
                ));
            }
            (_, ExprKind::Number(number)) => ExprKind::Number(-number),
            _ => ExprKind::Negate(Box::new(inner)),
        };
        Ok(self.since(start, kind))
    }

    fn atom(&mut self) -> Parsed<Expr> {
        const VALUE: &str = "a number, a quality or a value belongs here";
        let start = self.bytes.start;
        let kind = match self.token {
            Token::Number(number) => ExprKind::Number(number),
            Token::Ticked(name) => ExprKind::Name(name.into()),
            Token::Quoted(text) => ExprKind::Quoted(text.into()),
            Token::Word(_) if self.at_word("true") => ExprKind::Flag(true),
            Token::Word(_) if self.at_word("false") => ExprKind::Flag(false),
            Token::Word("and" | "or" | "not" | "in") => return Err(self.unexpected(VALUE)),
            Token::Word(name) if self.is_call() => {
                let kind = self.call(name)?;
                return Ok(self.since(start, kind));
            }
            Token::Word(name) => ExprKind::Name(name.into()),
            Token::Mark('(') => {
                let open = self.span();
                self.advance()?;
                let inner = self.nested(Self::expr)?;
                self.close(open, ')')?;
                return Ok(inner);
            }
            _ => return Err(self.unexpected(VALUE)),
        };
        self.advance()?;
        Ok(self.since(start, kind))
    }

    fn call(&mut self, name: &str) -> Parsed<ExprKind> {
        let span = self.span();
        self.advance()?;
        let lower = name.to_ascii_lowercase();
        if HISTORY.contains(&lower.as_str()) {
            return self.history(&lower, span);
        }
        let draws = Distribution::ALL.map(|it| (it.name(), Function::Sample(it)));
        let functions = || FUNCTIONS.iter().chain(&draws);
        match functions().find(|(known, _)| *known == lower) {
            Some(&(_, function)) => Ok(ExprKind::Call(function, self.list(')')?)),
            None => {
                let known = || functions().map(|&(known, _)| known).chain(HISTORY);
                let hint = nearest(name, known()).map_or_else(
                    || format!("the functions are {}", known().collect::<Vec<_>>().join(", ")),
                    |near| format!("did you mean `{near}`?"),
                );
                let message = format!("there is no function called `{name}`");
                Err(Box::new(Diagnostic::error("unknown-name", span, message, hint)))
            }
        }
    }

    /// Ids are read as they stand, not as tokens, since they may hold `-`, `.` or spaces.
    fn history(&mut self, function: &str, span: Span) -> Parsed<ExprKind> {
        let open = self.span();
        let mut ids = Vec::new();
        while let Token::Mark('(' | ',') = self.token {
            let rest = self.text[self.bytes.end..].trim_start();
            let start = self.text.len() - rest.len();
            let (is_tag, rest) = rest.strip_prefix('#').map_or((false, rest), |tag| (true, tag));
            let (id, length) = quoted(rest).unwrap_or_else(|| {
                let id = rest[..rest.find([',', ')']).unwrap_or(rest.len())].trim_end();
                (id, id.len())
            });
            self.bytes = start..start + usize::from(is_tag) + length;
            ids.push((is_tag, Name::new(id, self.span())));
            self.advance()?;
        }
        self.close(open, ')')?;
        let named = ids.iter().all(|(_, id)| !id.text.is_empty());
        match (function, ids.as_slice()) {
            ("chose", _) if named && ids.iter().all(|(is_tag, _)| !is_tag) => {
                Ok(ExprKind::Chose(ids.into_iter().map(|(_, id)| id).collect()))
            }
            ("chose", _) => {
                let hint = "write `chose(card, choice)`, or `chose(choice)` for the latest choice";
                Err(syntax(span, "`chose` takes the ids of a card and a choice", hint))
            }
            // The compiler declares a quality of this name for each choice and objective beat.
            ("picked" | "progress", [(false, id)]) if named => {
                Ok(ExprKind::Name(format!("{function}({})", id.text).into()))
            }
            ("picked" | "progress", _) => {
                let hint = "write `picked(way) == cliff`, or `progress(rope) >= 2`";
                Err(syntax(span, format!("`{function}` takes the id of one beat"), hint))
            }
            (_, [(is_tag, id)]) if named => {
                let id = id.clone();
                let subject = Box::new(if *is_tag { Subject::Tag(id) } else { Subject::Card(id) });
                Ok(if function == "played" {
                    ExprKind::Played(subject)
                } else {
                    ExprKind::Since(subject)
                })
            }
            _ => {
                let hint = format!("write `{function}(card)` or `{function}(#tag)`");
                Err(syntax(span, format!("`{function}` takes one card or one tag"), hint))
            }
        }
    }

    /// The items between the opening bracket at hand and `close`.
    fn list(&mut self, close: char) -> Parsed<Vec<Expr>> {
        let open = self.span();
        self.advance()?;
        let mut items = Vec::new();
        while !matches!(self.token, Token::End) && self.token != Token::Mark(close) {
            items.push(self.nested(Self::expr)?);
            if !self.eat(Token::Mark(','))? {
                break;
            }
        }
        self.close(open, close)?;
        Ok(items)
    }

    fn close(&mut self, open: Span, close: char) -> Parsed<()> {
        match self.token {
            Token::Mark(mark) if mark == close => self.advance(),
            Token::End => {
                let hint = format!(
                    "add `{close}`; inside YAML's `{{ }}` or `[ ]`, put anything with a comma in quotes"
                );
                Err(syntax(open, "this bracket is never closed", hint))
            }
            _ => Err(self.stray(&format!("a `{close}` or an operator belongs here"))),
        }
    }

    fn nested(&mut self, part: fn(&mut Self) -> Parsed<Expr>) -> Parsed<Expr> {
        self.nesting += 1;
        if self.nesting > MAX_NESTING {
            return Err(self.past_limit(format!("this is nested more than {MAX_NESTING} deep")));
        }
        let inner = part(self);
        self.nesting -= 1;
        inner
    }

    fn advance(&mut self) -> Parsed<()> {
        self.behind = self.bytes.end;
        (self.token, self.bytes) = token_at(self.text, self.behind, self.place)?;
        Ok(())
    }

    fn eat(&mut self, token: Token<'_>) -> Parsed<bool> {
        let found = self.token == token;
        if found {
            self.advance()?;
        }
        Ok(found)
    }

    fn is_call(&self) -> bool {
        unspaced(&self.text[self.bytes.end..]).starts_with('(')
    }

    #[inline(always)]
    fn at_word(&self, word: &str) -> bool {
        matches!(self.token, Token::Word(found) if found.len() == word.len() && found.eq_ignore_ascii_case(word))
    }

    fn word_follows(&self, word: &str) -> bool {
        let next = token_at(self.text, self.bytes.end, self.place);
        matches!(next, Ok((Token::Word(found), _)) if found.eq_ignore_ascii_case(word))
    }

    fn span(&self) -> Span {
        (self.place)(self.bytes.clone())
    }

    fn since(&self, start: usize, kind: ExprKind) -> Expr {
        Expr::new(kind, (self.place)(start..self.behind))
    }

    /// A token after a whole expression, where the usual slips are worth naming.
    fn stray(&self, hint: &str) -> Box<Diagnostic> {
        self.unexpected(match self.token {
            Token::Assign(None) | Token::Word("is") => "to compare, write `==`",
            Token::Assign(_) => "a condition only tests; effects go under `do`",
            Token::Word(_) => "join tests with `and` or `or`, and put a name with spaces in quotes",
            _ => hint,
        })
    }

    fn unexpected(&self, hint: &str) -> Box<Diagnostic> {
        match self.token {
            Token::End if self.behind == 0 => syntax(self.span(), "this is empty", hint),
            Token::End => syntax(self.span(), "this stops too soon", hint),
            _ => {
                let found = &self.text[self.bytes.clone()];
                syntax(self.span(), format!("`{found}` is out of place"), hint)
            }
        }
    }

    fn past_limit(&self, message: String) -> Box<Diagnostic> {
        let hint = "give parts of it names, as derived qualities";
        Box::new(Diagnostic::error("limit", self.span(), message, hint))
    }
}
