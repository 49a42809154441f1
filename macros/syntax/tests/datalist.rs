//! The DataList parser, by its JSON form and by the places of its errors.

use prebake_syntax::format::datalist;
use prebake_syntax::{Diagnostic, Diagnostics, Source, Sources};

/// The document as JSON with single quotes, or each error as `LINE: message`.
fn parse(input: impl AsRef<[u8]>) -> Result<String, Vec<String>> {
    let mut sources = Sources::default();
    let mut diagnostics = Diagnostics::default();
    let file = sources.add(Source::new("x".into(), "x".into(), input.as_ref().to_vec()));
    let document = datalist::parse(sources.input(file), &mut diagnostics);
    if !diagnostics.has_errors() {
        return Ok(datalist::to_json(&document).to_string().replace('"', "'"));
    }
    let describe = |error: &Diagnostic| {
        let span = error.span.unwrap();
        assert!(
            span.start <= span.end && span.range().end <= input.as_ref().len(),
            "{error:?}"
        );
        assert!(error.render(&sources).contains("--> x:"));
        format!(
            "{}: {}",
            sources[file].line_number(span.start),
            error.message
        )
    };
    Err(diagnostics.sorted().into_iter().map(describe).collect())
}

/// Each case is an input and its JSON form.
#[track_caller]
fn assert_reads(cases: &[(&str, &str)]) {
    for (input, expected) in cases {
        assert_eq!(parse(input).as_deref(), Ok(*expected), "{input:?}");
    }
}

/// The input must have exactly one error, on this line and with `cause` in its message.
#[track_caller]
fn assert_refused(input: &str, line: usize, cause: &str) {
    let errors = parse(input).expect_err(input);
    let is_expected = errors.len() == 1
        && errors[0].starts_with(&format!("{line}: "))
        && errors[0].contains(cause);
    assert!(
        is_expected,
        "{:?}: {errors:?}",
        &input[..input.floor_char_boundary(60)]
    );
}

#[test]
fn an_atom_is_a_number_only_if_all_of_it_is() {
    assert_reads(&[
        (
            "010 +4 0XfF -9223372036854775808",
            "[10, 4, 255, -9223372036854775808]",
        ),
        (
            "2. -.25 1E2 -0x1.8p1",
            "[{'float': '2.0'}, {'float': '-0.25'}, {'float': '100.0'}, {'float': '-3.0'}]",
        ),
        (
            "-inf +NaN inf",
            "[{'float': '-inf'}, {'float': 'nan'}, 'inf']",
        ),
        (
            "3d 1e 1_0 True yes a|b x#y n=1",
            "['3d', '1e', '1_0', 'True', 'yes', 'a|b', 'x#y', 'n=1']",
        ),
        ("true nil false", "[true, null, false]"),
    ]);
}

#[test]
fn strings_take_escapes() {
    assert_reads(&[(
        r#""\65\x42\\" '\t' "\xfe""#,
        r"['AB\\', '\u0009', {'bytes': 'fe'}]",
    )]);
}

#[test]
fn blocks_and_brackets_mean_the_same() {
    let expected = "[{'map': {'a': [1, 2], 'b': {'map': {'c': 3}}}}, []]";
    assert_reads(&[
        ("---\na:\n  1\n  2\nb:\n  c: 3\n---", expected),
        ("- {a: {1, 2,} b: {c: 3}} # note\n- {}", expected),
        (
            "\u{feff}---\r\nb:\r\n\tc:3\r\na:\r\n    - 1\r\n\t- 2\r---\r\n",
            expected,
        ),
    ]);
}

#[test]
fn converters_and_references_are_values() {
    assert_reads(&[
        (
            "$path ./x [path ./x]",
            "[{'convert': ['path', './x']}, {'convert': ['path', './x']}]",
        ),
        ("- *a\n- &A {1}\n- {*0a}", "[[1], [1], [[1]]]"),
    ]);
}

#[test]
fn a_mistake_has_its_line_and_cause() {
    assert_refused("a: 1\nb: 9223372036854775808", 2, "does not fit");
    assert_refused("a: 1\n\nb: 'open\nc: 2", 3, "never closed");
    assert_refused("a: 1\n  b: 2", 2, "indent");
    assert_refused("a: 1\na: 2", 2, "twice");
    assert_refused("a: &1\n  b: *2\nc: &2 {*1}", 2, "cycle");
    assert_refused("a: 1\nb: *1", 2, "no label");
}

#[test]
fn each_top_level_item_gets_its_own_syntax_error() {
    let errors = parse("---\na: {1]\n---\nb: 2\n---\nc: }").unwrap_err();
    assert_eq!(
        errors.iter().map(|error| &error[..2]).collect::<Vec<_>>(),
        ["2:", "6:"]
    );
}

#[test]
fn nesting_and_reference_bombs_stop_at_their_limits() {
    assert!(parse("{".repeat(255) + &"}".repeat(255)).is_ok());
    assert_refused(&"{".repeat(200_000), 1, "limit of 255");
    assert_refused(&"$a ".repeat(200_000), 1, "limit of 255");
    let doubling: Vec<_> = (1..60)
        .map(|label| format!("- &{:x} {{*{label:x} *{label:x}}}", label + 1))
        .collect();
    assert_refused(
        &format!("- &1 {{0}}\n{}", doubling.join("\n")),
        18,
        "limit of 100000",
    );
}

#[test]
fn any_mix_of_tokens_parses_or_has_errors_inside_the_file() {
    let tokens: Vec<&str> =
        "{|}|[|]|:|$|- |---\n|\n|\n  |\n\t|\r| |,|#|'|\"|\\|a|灯|1|0x|.|nil|&1 |*1 |&2 |*2 "
            .split('|')
            .collect();
    let mut random = fastrand::Rng::with_seed(1);
    let mut parse_one = || {
        let len = random.usize(..14);
        let input: String = (0..len)
            .map(|_| tokens[random.usize(..tokens.len())])
            .collect();
        parse(input)
    };
    let valid = (0..20_000).filter(|_| parse_one().is_ok()).count();
    assert!(
        (1_000..19_000).contains(&valid),
        "both outcomes must be exercised: {valid}"
    );
}
