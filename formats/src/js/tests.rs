use super::*;

/// The expression with every operator in brackets.
fn shape(text: &str, dialect: Dialect) -> String {
    fn show(value: &Expr, text: &str) -> String {
        match &value.kind {
            ExprKind::Binary(op, a, b) => format!("({} {op:?} {})", show(a, text), show(b, text)),
            ExprKind::Assign(op, a, b) => format!("({} {op:?}= {})", show(a, text), show(b, text)),
            ExprKind::Unary(op, a) => format!("({op:?} {})", show(a, text)),
            _ => text[value.at.start..value.at.end].to_owned(),
        }
    }
    show(&expression(text, dialect).unwrap(), text)
}

#[test]
fn operators_bind_as_in_javascript() {
    let plain = |text| shape(text, Dialect::Plain);
    assert_eq!(plain("a - b - c * 2"), "((a Subtract b) Subtract (c Multiply 2))");
    assert_eq!(plain("2 ** 3 ** f(x).y"), "(2 Power (3 Power f(x).y))");
    assert_eq!(plain("a += b = c <= 1 || d"), "(a Some(Add)= (b None= ((c AtMost 1) Or d)))");
    assert_eq!(plain("to / is / 2"), "((to Divide is) Divide 2)");
}

#[test]
fn sugarcube_words_keep_the_precedence_of_their_signs() {
    let sugar = |text| shape(text, Dialect::SugarCube);
    assert_eq!(sugar("not $a eq 1 and _b.to"), "(((Not $a) Equal 1) And _b.to)");
    assert_eq!(sugar("$a to ndef $b"), "($a None= (Not (Defined $b)))");
}

#[test]
fn text_is_unescaped() {
    let read = expression(r#"'a\'\n\x41\u00e9\ud83d\ude00'"#, Dialect::Plain).unwrap();
    assert_eq!(read.kind, ExprKind::Text("a'\nAé😀".into()));
}

#[test]
fn a_line_end_closes_a_statement() {
    let text = "var a = 1, b\na\n++b // note\nif (a) b = /[/']/g; else { b = `x${a}'` }\n\
        for (const k in o) f(x => x, {k, [a]: 1, m() { return }}, ...r)\n\
        for (;;) break\nswitch (a) { case 1: default: new A.B }\ntry { } catch (e) { }";
    assert_eq!(script(text, Dialect::Plain).unwrap().len(), 8);
}

#[test]
fn a_fault_has_its_place() {
    let fault =
        |text| script(text, Dialect::Plain).map(drop).map_err(|it| (it.at.start, it.message));
    assert_eq!(fault("a = 'b"), Err((4, "this text has no closing quote".into())));
    assert_eq!(fault("a b"), Err((2, "an operator or `;` should come here".into())));
    assert_eq!(fault("a +"), Err((2, "a value should follow this".into())));
    assert_eq!(fault("1 = 2"), Err((0, "nothing can be assigned to this".into())));
}

#[test]
fn nesting_and_chains_have_a_limit() {
    for piece in
        ["(", "[", "{", "!", "a+", "a=", "a.", "a?b:", "a=>", "if(a)", "new ", "`${", "2**"]
    {
        let fault = script(&(piece.repeat(10_000) + "a"), Dialect::Plain).unwrap_err();
        assert!(fault.message.contains("too deeply"), "{piece}: {}", fault.message);
    }
    let chains = (0..50).fold("a".to_owned(), |inner, _| format!("({inner}{})", "+a".repeat(50)));
    assert!(expression(&chains, Dialect::Plain).is_err());
}
