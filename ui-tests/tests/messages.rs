//! Each case beside what the compiler says about it. `TRYBUILD=overwrite` records new wording.

#[test]
fn mistakes_read_as_recorded() {
    trybuild::TestCases::new().compile_fail("cases/*/*.rs");
}
