//! The tree of a script.

/// A range of bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct At {
    pub(crate) start: usize,
    pub(crate) end: usize,
}

impl At {
    /// From the start of this to the end of `last`.
    pub(crate) fn to(self, last: Self) -> Self {
        Self { start: self.start, end: last.end }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Expr {
    pub(crate) kind: ExprKind,
    pub(crate) at: At,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum ExprKind {
    /// Never negative or NaN, but infinite if it was written too large.
    Number(f64),
    Text(String),
    Flag(bool),
    Null,
    /// Any other word, `undefined`, `NaN` and `this` among them.
    Name(String),
    /// A regular expression, which is not read further.
    Pattern,
    /// A template's parts, to be joined as text. The first is always a [`Text`](Self::Text).
    Template(Vec<Expr>),
    Array(Vec<Expr>),
    /// Keys and values. A plain key is a [`Text`](Self::Text), and that of a spread is `Null`.
    Object(Vec<(Expr, Expr)>),
    /// `...x`
    Spread(Box<Expr>),
    /// `a[b]`, and `a.b` or `a?.b` as `a["b"]`.
    Member(Box<Expr>, Box<Expr>),
    Call(Box<Expr>, Vec<Expr>),
    New(Box<Expr>, Vec<Expr>),
    Unary(Unary, Box<Expr>),
    Binary(Binary, Box<Expr>, Box<Expr>),
    /// `a ? b : c`
    Choose(Box<[Expr; 3]>),
    /// `a = b`, or `a += b` and its like.
    Assign(Option<Binary>, Box<Expr>, Box<Expr>),
    /// `++` (by 1) or `--` (by -1).
    Step {
        target: Box<Expr>,
        by: f64,
        is_prefix: bool,
    },
    /// `a, b`
    Sequence(Vec<Expr>),
    /// A function or an arrow.
    Function(Function),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Function {
    /// A parameter that is more than a name has an empty one.
    pub(crate) parameters: Vec<String>,
    /// An arrow's lone expression is a `return`.
    pub(crate) body: Vec<Stmt>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Unary {
    Not,
    Minus,
    Plus,
    BitNot,
    TypeOf,
    Void,
    Delete,
    /// SugarCube's `def`. Its `ndef` is `Not` of this.
    Defined,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Binary {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Power,
    /// `==`
    Equal,
    Unequal,
    /// `===`
    Same,
    NotSame,
    Below,
    AtMost,
    Above,
    AtLeast,
    And,
    Or,
    /// `??`
    Else,
    In,
    InstanceOf,
    /// Any of `& | ^ << >> >>>`.
    Bits(&'static str),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Stmt {
    pub(crate) kind: StmtKind,
    pub(crate) at: At,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum StmtKind {
    Expr(Expr),
    /// `var`, `let` or `const`. The last two end with their block.
    Declare {
        names: Vec<(String, Option<Expr>)>,
        is_var: bool,
    },
    Function(String, Function),
    /// Braces, or a lone `;`.
    Block(Vec<Stmt>),
    If(Expr, Box<Stmt>, Option<Box<Stmt>>),
    /// `for (first; test; step)`, and `while` as one with only a test.
    For {
        first: Option<Box<Stmt>>,
        test: Option<Expr>,
        step: Option<Expr>,
        body: Box<Stmt>,
    },
    /// `for (name of over)`, or `in` if `keys`.
    Each {
        name: String,
        keys: bool,
        over: Expr,
        body: Box<Stmt>,
    },
    DoWhile(Box<Stmt>, Expr),
    /// Each `case` with its statements. `default` has no value.
    Switch(Expr, Vec<(Option<Expr>, Vec<Stmt>)>),
    /// The blocks of `try`, `catch` and `finally`, as many as were written.
    Try(Vec<Stmt>),
    Return(Option<Expr>),
    Throw(Expr),
    Break,
    Continue,
}

impl Expr {
    /// The word, if this is a lone one.
    pub(crate) fn name(&self) -> Option<&str> {
        if let ExprKind::Name(name) = &self.kind { Some(name) } else { None }
    }

    /// `a` and `b`, if this is `a.b` or `a["b"]`.
    pub(crate) fn member(&self) -> Option<(&Self, &str)> {
        let ExprKind::Member(owner, key) = &self.kind else { return None };
        if let ExprKind::Text(key) = &key.kind { Some((owner, key)) } else { None }
    }

    /// Visits this and every expression in it, those in functions too, outermost first.
    pub(crate) fn walk<'a>(&'a self, visit: &mut dyn FnMut(&'a Self)) {
        use ExprKind::*;
        visit(self);
        match &self.kind {
            Number(_) | Text(_) | Flag(_) | Null | Name(_) | Pattern => {}
            Template(all) | Array(all) | Sequence(all) => all.iter().for_each(|it| it.walk(visit)),
            Object(pairs) => pairs.iter().flat_map(|(a, b)| [a, b]).for_each(|it| it.walk(visit)),
            Spread(one) | Unary(_, one) | Step { target: one, .. } => one.walk(visit),
            Member(a, b) | Binary(_, a, b) | Assign(_, a, b) => {
                a.walk(visit);
                b.walk(visit);
            }
            Call(callee, all) | New(callee, all) => {
                callee.walk(visit);
                all.iter().for_each(|it| it.walk(visit));
            }
            Choose(all) => all.iter().for_each(|it| it.walk(visit)),
            Function(function) => function.body.iter().for_each(|it| it.walk(visit)),
        }
    }
}

impl Stmt {
    /// Visits every expression in this, those in functions too, outermost first.
    pub(crate) fn walk<'a>(&'a self, visit: &mut dyn FnMut(&'a Expr)) {
        use StmtKind::*;
        match &self.kind {
            Expr(one) | Throw(one) | Return(Some(one)) => one.walk(visit),
            Declare { names, .. } => {
                names.iter().flat_map(|it| &it.1).for_each(|it| it.walk(visit))
            }
            Function(_, function) => function.body.iter().for_each(|it| it.walk(visit)),
            Block(all) | Try(all) => all.iter().for_each(|it| it.walk(visit)),
            If(test, then, otherwise) => {
                test.walk(visit);
                [then].into_iter().chain(otherwise).for_each(|it| it.walk(visit));
            }
            For { first, test, step, body } => {
                first.iter().for_each(|it| it.walk(visit));
                test.iter().chain(step).for_each(|it| it.walk(visit));
                body.walk(visit);
            }
            Each { over: one, body, .. } | DoWhile(body, one) => {
                one.walk(visit);
                body.walk(visit);
            }
            Switch(value, cases) => {
                value.walk(visit);
                for (case, body) in cases {
                    case.iter().for_each(|it| it.walk(visit));
                    body.iter().for_each(|it| it.walk(visit));
                }
            }
            Return(None) | Break | Continue => {}
        }
    }
}
