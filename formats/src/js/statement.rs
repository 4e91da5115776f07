//! Parses statements, with JavaScript's leave to omit a semicolon at the end of a line.

use super::expression::Parser;
use super::token::Kind;
use super::{Expr, Parsed, Stmt, StmtKind};

impl Parser<'_> {
    pub(super) fn script(&mut self) -> Parsed<Vec<Stmt>> {
        let all = self.statements()?;
        if self.next.kind == Kind::End { Ok(all) } else { self.unexpected("a statement") }
    }

    pub(super) fn block(&mut self) -> Parsed<Vec<Stmt>> {
        self.expect("{")?;
        let all = self.statements()?;
        self.expect("}").map(|()| all)
    }

    fn statements(&mut self) -> Parsed<Vec<Stmt>> {
        let mut all = Vec::new();
        while self.next.kind != Kind::End
            && !["}", "case", "default"].iter().any(|it| self.sees(it))
        {
            if !self.eat(";")? {
                all.push(*self.statement()?);
            }
        }
        Ok(all)
    }

    fn statement(&mut self) -> Parsed<Box<Stmt>> {
        self.placed(|it| it.nested(Self::any_statement))
    }

    fn placed(&mut self, part: fn(&mut Self) -> Parsed<StmtKind>) -> Parsed<Box<Stmt>> {
        let start = self.next.at;
        let kind = part(self)?;
        Ok(Box::new(Stmt { kind, at: start.to(self.last) }))
    }

    fn any_statement(&mut self) -> Parsed<StmtKind> {
        Ok(if self.sees("{") {
            StmtKind::Block(self.block()?)
        } else if self.eat(";")? {
            StmtKind::Block(Vec::new())
        } else if self.eat("if")? {
            let (test, then) = (self.bracketed()?, self.statement()?);
            StmtKind::If(test, then, if self.eat("else")? { Some(self.statement()?) } else { None })
        } else if self.eat("while")? {
            let test = Some(self.bracketed()?);
            StmtKind::For { first: None, test, step: None, body: self.statement()? }
        } else if self.eat("do")? {
            let body = self.statement()?;
            self.expect("while")?;
            StmtKind::DoWhile(body, self.bracketed()?)
        } else if self.eat("for")? {
            self.for_loop()?
        } else if self.eat("switch")? {
            self.switch()?
        } else if self.eat("try")? {
            self.attempt()?
        } else if self.eat("function")? {
            StmtKind::Function(self.word()?, self.function()?)
        } else {
            let kind = self.one_line()?;
            if !self.eat(";")? && !self.is_at_end() {
                return self.unexpected("an operator or `;`");
            }
            kind
        })
    }

    fn is_at_end(&self) -> bool {
        self.next.on_new_line || self.next.kind == Kind::End || self.sees("}") || self.sees(";")
    }

    fn one_line(&mut self) -> Parsed<StmtKind> {
        Ok(if self.eat("return")? {
            StmtKind::Return(if self.is_at_end() { None } else { Some(self.sequence()?) })
        } else if self.eat("throw")? {
            StmtKind::Throw(self.sequence()?)
        } else if self.eat("break")? {
            StmtKind::Break
        } else if self.eat("continue")? {
            StmtKind::Continue
        } else if self.sees_declaration() {
            let is_var = self.word()? == "var";
            let mut names = Vec::new();
            while names.is_empty() || self.eat(",")? {
                let name = self.word()?;
                names.push((name, if self.eat("=")? { Some(self.assignment()?) } else { None }));
            }
            StmtKind::Declare { names, is_var }
        } else {
            StmtKind::Expr(self.sequence()?)
        })
    }

    fn sees_declaration(&self) -> bool {
        ["var", "let", "const"].iter().any(|it| self.sees(it))
    }

    fn bracketed(&mut self) -> Parsed<Expr> {
        self.expect("(")?;
        let value = self.sequence()?;
        self.expect(")").map(|()| value)
    }

    /// An expression or none, and then `closer`.
    fn up_to(&mut self, closer: &str) -> Parsed<Option<Expr>> {
        let value = if self.sees(closer) { None } else { Some(self.sequence()?) };
        self.expect(closer).map(|()| value)
    }

    fn for_loop(&mut self) -> Parsed<StmtKind> {
        self.expect("(")?;
        let is_declared = self.sees_declaration();
        let name = if is_declared { self.token_after(self.next.at.end)?.at } else { self.next.at };
        if let Ok(Kind::Word("in" | "of")) = self.token_after(name.end).map(|it| it.kind) {
            if is_declared {
                self.advance()?;
            }
            let (name, keys, over) = (self.word()?, self.word()? == "in", self.sequence()?);
            self.expect(")")?;
            return Ok(StmtKind::Each { name, keys, over, body: self.statement()? });
        }
        let first = if self.sees(";") { None } else { Some(self.placed(Self::one_line)?) };
        self.expect(";")?;
        let (test, step) = (self.up_to(";")?, self.up_to(")")?);
        Ok(StmtKind::For { first, test, step, body: self.statement()? })
    }

    fn switch(&mut self) -> Parsed<StmtKind> {
        let value = self.bracketed()?;
        self.expect("{")?;
        let mut cases = Vec::new();
        while !self.eat("}")? {
            let case = if self.eat("default")? {
                None
            } else {
                self.expect("case")?;
                Some(self.sequence()?)
            };
            self.expect(":")?;
            cases.push((case, self.statements()?));
        }
        Ok(StmtKind::Switch(value, cases))
    }

    fn attempt(&mut self) -> Parsed<StmtKind> {
        let mut blocks = vec![*self.statement()?];
        for word in ["catch", "finally"] {
            if self.eat(word)? {
                if self.sees("(") {
                    self.bracketed()?;
                }
                blocks.push(*self.statement()?);
            }
        }
        Ok(StmtKind::Try(blocks))
    }
}
