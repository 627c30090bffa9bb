pub fn check() -> crate::Outcome {
    let text = crate::sample();
    for level in [1, 3, 9, 19] {
        let packed = zstd::encode_all(&text[..], level)?;
        assert!(packed.len() < text.len() / 3 && zstd::decode_all(&packed[..])? == text);
    }
    Ok(())
}
