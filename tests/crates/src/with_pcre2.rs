pub fn check() -> crate::Outcome {
    for jit in [false, true] {
        let balanced = pcre2::bytes::RegexBuilder::new().utf(true).jit(jit).build(r"\((?:[^()]++|(?R))*\)")?;
        let found = balanced.find_iter("f(a(é)c) + (d".as_bytes()).map(|found| found.map(|it| it.as_bytes()));
        assert_eq!(found.collect::<Result<Vec<_>, _>>()?, ["(a(é)c)".as_bytes()]);
    }
    Ok(())
}
