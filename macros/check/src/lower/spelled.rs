//! Parses the texts that stand for numbers, so that the game need not: `"#ff8800"` and `"50%"`.

/// The red, green, blue and alpha of `#rgb`, `#rgba`, `#rrggbb` or `#rrggbbaa`, highest first.
pub(super) const fn hex_color(text: &str) -> Option<u32> {
    let [b'#', digits @ ..] = text.as_bytes() else {
        return None;
    };
    let (is_short, has_alpha) = match digits.len() {
        3 => (true, false),
        4 => (true, true),
        6 => (false, false),
        8 => (false, true),
        _ => return None,
    };
    let mut color = 0;
    let mut rest = digits;
    while let [digit, later @ ..] = rest {
        let Some(digit) = (*digit as char).to_digit(16) else {
            return None;
        };
        color = if is_short {
            (color << 8) | (digit * 0x11)
        } else {
            (color << 4) | digit
        };
        rest = later;
    }
    Some(if has_alpha {
        color
    } else {
        (color << 8) | 0xff
    })
}

/// A number with a unit.
pub(super) struct Measure {
    pub number: f32,
    /// Its position among the units that the type takes.
    pub unit: usize,
}

/// How many digits a measure may have. An `f64` holds these exactly, so it is rounded only once.
const MAX_DIGITS: u32 = 15;

/// Whether a text is meant as a measure, be it a valid one or not.
pub(super) const fn starts_as_number(text: &str) -> bool {
    matches!(text.as_bytes(), [b'0'..=b'9' | b'-' | b'+' | b'.', ..])
}

/// Parses a decimal number and one of the `units`, which may be in capitals or after a space.
pub(super) const fn measure(text: &str, units: &[&str]) -> Option<Measure> {
    let (mut scale, mut rest) = match text.as_bytes() {
        [b'-', rest @ ..] => (-1.0, rest),
        [b'+', rest @ ..] | rest => (1.0, rest),
    };
    let mut whole: f64 = 0.0;
    let mut digits = 0;
    let mut is_fraction = false;
    while let [next, later @ ..] = rest {
        match *next {
            b'.' if !is_fraction => is_fraction = true,
            b'0'..=b'9' if digits < MAX_DIGITS => {
                whole = whole * 10.0 + (*next - b'0') as f64;
                digits += 1;
                if is_fraction {
                    scale *= 10.0;
                }
            }
            _ => break,
        }
        rest = later;
    }
    let mut unit = 0;
    while digits > 0 && unit < units.len() {
        if rest
            .trim_ascii()
            .eq_ignore_ascii_case(units[unit].as_bytes())
        {
            let number = (whole / scale) as f32;
            return Some(Measure { number, unit });
        }
        unit += 1;
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_color_has_one_or_two_digits_a_channel() {
        assert_eq!(hex_color("#f80"), Some(0xff88_00ff));
        assert_eq!(hex_color("#F804"), Some(0xff88_0044));
        assert_eq!(hex_color("#12abEF"), Some(0x12ab_efff));
        assert_eq!(hex_color("#12abef00"), Some(0x12ab_ef00));
        for wrong in ["", "#", "f80", "#ff800", "#ff880g", "#é0", "#ff8800ff0"] {
            assert_eq!(hex_color(wrong), None, "{wrong}");
        }
    }

    #[test]
    fn a_measure_is_a_decimal_number_and_a_unit() {
        let parse = |text| measure(text, &["em", "rem", "%"]).map(|it| (it.number, it.unit));
        assert_eq!(parse("33.3%"), Some((33.3, 2)));
        assert_eq!(parse("-.5 REM"), Some((-0.5, 1)));
        assert_eq!(parse("+2.em"), Some((2.0, 0)));
        for wrong in [
            "",
            "%",
            ".%",
            "5",
            "1,5%",
            "1.2.3%",
            "5px",
            "1234567890123456%",
        ] {
            assert_eq!(parse(wrong), None, "{wrong}");
        }
    }
}
