pub fn check() -> crate::Outcome {
    let doubled_word = onig::Regex::new(r"(?i)\b(\p{L}+) \1\b")?;
    assert_eq!(doubled_word.replace_all("the Größe größe of of it", "*"), "the * * it");
    let date = onig::Regex::new(r"(?<=on )(\d{4})-(\d\d)")?.captures("1999-01, on 2024-06").ok_or("no match")?;
    assert_eq!((date.at(1), date.at(2)), (Some("2024"), Some("06")));
    assert!(onig::Regex::new("(unclosed").is_err());
    Ok(())
}
