//! JavaScript's conversions, which imported stories were written against.

use super::Fault;
use crate::Value;
use crate::model::{Arith, Builtin, Compare, Loose};

/// Text that doubles every turn would otherwise take all memory.
const MAX_TEXT: usize = 1 << 20;

/// Any operator, with both its sides worked out.
#[inline]
pub fn apply(op: Loose, a: &Value, b: &Value) -> Result<Value, Fault> {
    Ok(match op {
        Loose::Arith(op) => return arith(op, a, b),
        Loose::Compare(op) => compare(op, a, b).into(),
        Loose::Same => (a == b).into(),
        Loose::Or => if a.is_true() { a } else { b }.clone(),
        Loose::Call(function) => call(function, a, b),
    })
}

/// Arithmetic, where `+` joins text.
pub fn arith(op: Arith, a: &Value, b: &Value) -> Result<Value, Fault> {
    if op == Arith::Add && (a.as_text().is_some() || b.as_text().is_some()) {
        let joined = text(a) + &text(b);
        return if joined.len() > MAX_TEXT { Err(Fault::TextTooLong) } else { Ok(joined.into()) };
    }
    Ok(Value::Number(op.apply(number(a), number(b))))
}

/// A comparison, with conversions.
fn compare(op: Compare, a: &Value, b: &Value) -> bool {
    match (a, b) {
        (Value::Unset, Value::Unset) => op == Compare::Equal,
        (Value::Text(a), Value::Text(b)) => {
            op.holds(f64::from(a.encode_utf16().cmp(b.encode_utf16()) as i8), 0.0)
        }
        _ => op.holds(number(a), number(b)),
    }
}

/// A built-in function, with conversions.
fn call(function: Builtin, a: &Value, b: &Value) -> Value {
    let (x, y) = (number(a), number(b));
    Value::Number(match function {
        Builtin::Min | Builtin::Max if x.is_nan() || y.is_nan() => f64::NAN,
        Builtin::Min => x.min(y),
        Builtin::Max => x.max(y),
        Builtin::Pow if x.abs() == 1.0 && !y.is_finite() => f64::NAN,
        // The platform's own `pow`, `exp` and `log` differ between systems in their last digit.
        Builtin::Pow => libm::pow(x, y),
        Builtin::Floor => x.floor(),
        Builtin::Ceil => x.ceil(),
        Builtin::Round => x.floor() + f64::from(x - x.floor() >= 0.5),
        Builtin::Trunc => x.trunc(),
        Builtin::Abs => x.abs(),
        Builtin::Sign if x == 0.0 => x,
        Builtin::Sign => x.signum(),
        Builtin::Sqrt => x.sqrt(),
        Builtin::Exp => libm::exp(x),
        Builtin::Log => libm::log(x),
        Builtin::ParseFloat => match a {
            Value::Text(text) => leading_number(text.trim_start()),
            Value::Number(number) => *number,
            _ => f64::NAN,
        },
        Builtin::Number if x.is_nan() => 0.0,
        Builtin::Number => x.clamp(f64::MIN, f64::MAX),
        Builtin::ToFixed => return fixed(x, y).into(),
        Builtin::TypeOf => return kind(a).into(),
        Builtin::When => return if a.is_true() { b.clone() } else { Value::Unset },
        Builtin::Else => return if *a == Value::Unset { b } else { a }.clone(),
    })
}

fn kind(value: &Value) -> &'static str {
    match value {
        Value::Unset => "undefined",
        Value::Flag(_) => "boolean",
        Value::Number(_) => "number",
        Value::Text(_) => "string",
    }
}

fn fixed(number: f64, places: f64) -> String {
    if number.is_nan() || number.abs() >= 1e21 {
        return text(&Value::Number(number));
    }
    let (places, size) = ((places as usize).min(100), number.abs());
    // Rust rounds an exact half to even, and JavaScript away from zero.
    let is_half = (size * 2f64.powi(places as i32 + 1)) % 2.0 == 1.0;
    let sign = if number < 0.0 { "-" } else { "" };
    format!("{sign}{:.places$}", if is_half { size.next_up() } else { size })
}

fn leading_number(text: &str) -> f64 {
    let fits = |letter: &u8| letter.is_ascii_digit() || b"+-.eE".contains(letter);
    let length = text.bytes().take(64).take_while(fits).count();
    (1..=length).rev().find_map(|end| text[..end].parse().ok()).unwrap_or(f64::NAN)
}

fn number(value: &Value) -> f64 {
    match value {
        Value::Unset => f64::NAN,
        Value::Flag(flag) => f64::from(*flag),
        Value::Number(number) => *number,
        Value::Text(text) => read_number(text.trim()),
    }
}

fn read_number(text: &str) -> f64 {
    let radix = match text.get(..2) {
        Some("0x" | "0X") => 16,
        Some("0o" | "0O") => 8,
        Some("0b" | "0B") => 2,
        _ => 10,
    };
    match text {
        "" => 0.0,
        "Infinity" | "+Infinity" => f64::INFINITY,
        "-Infinity" => f64::NEG_INFINITY,
        _ if radix != 10 && !text[2..].starts_with('+') => {
            u128::from_str_radix(&text[2..], radix).map_or(f64::NAN, |whole| whole as f64)
        }
        // Rust would also take `inf` and `nan`.
        _ if text.contains(['n', 'N']) => f64::NAN,
        _ => text.parse().unwrap_or(f64::NAN),
    }
}

fn text(value: &Value) -> String {
    match *value {
        Value::Unset => "undefined".into(),
        Value::Number(f64::INFINITY) => "Infinity".into(),
        Value::Number(f64::NEG_INFINITY) => "-Infinity".into(),
        Value::Number(number) if number.abs() >= 1e21 => format!("{number:e}").replace('e', "e+"),
        Value::Number(number) if number != 0.0 && number.abs() < 1e-6 => format!("{number:e}"),
        _ => value.to_string(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn unset_equals_only_itself_and_has_no_order() {
        assert!(compare(Compare::Equal, &Value::Unset, &Value::Unset));
        for other in [Value::from(0), false.into(), "".into()] {
            assert!(compare(Compare::Unequal, &Value::Unset, &other));
            assert!(!compare(Compare::AtMost, &Value::Unset, &other));
        }
    }

    #[test]
    fn text_is_a_number_beside_a_number_and_text_beside_text() {
        assert!(compare(Compare::Above, &"10".into(), &9.into()));
        assert!(compare(Compare::Below, &"10".into(), &"9".into()));
        assert!(compare(Compare::Equal, &" 0x10 ".into(), &16.into()));
        assert!(compare(Compare::Equal, &"".into(), &false.into()));
        assert!(!compare(Compare::Above, &"inf".into(), &1.into()));
    }

    #[test]
    fn functions_round_and_convert_as_javascript_does() {
        let of = |function, a: Value, b: Value| text(&call(function, &a, &b));
        assert_eq!(of(Builtin::Round, (-2.5).into(), Value::Unset), "-2");
        assert_eq!(of(Builtin::Round, "2.5".into(), Value::Unset), "3");
        assert_eq!(of(Builtin::Max, 1.into(), Value::Unset), "NaN");
        assert_eq!(of(Builtin::ToFixed, 2.5.into(), Value::Unset), "3");
        assert_eq!(of(Builtin::ToFixed, (-0.125).into(), 2.into()), "-0.13");
        assert_eq!(of(Builtin::ToFixed, 1.005.into(), 2.into()), "1.00");
        assert_eq!(of(Builtin::ParseFloat, " 1.5e-x".into(), Value::Unset), "1.5");
        assert_eq!(of(Builtin::Number, Value::Unset, Value::Unset), "0");
    }

    #[test]
    fn plus_joins_text_and_the_rest_convert() {
        assert_eq!(arith(Arith::Add, &"a".into(), &1.5.into()), Ok("a1.5".into()));
        assert_eq!(arith(Arith::Add, &true.into(), &1.into()), Ok(2.into()));
        assert_eq!(arith(Arith::Multiply, &"3".into(), &"4".into()), Ok(12.into()));
        assert_eq!(arith(Arith::Divide, &1.into(), &0.into()), Ok(f64::INFINITY.into()));
    }
}
