use std::io::Read;

pub fn check() -> crate::Outcome {
    let (text, mut packed, mut unpacked) = (crate::sample(), Vec::new(), Vec::new());
    bzip2::read::BzEncoder::new(&text[..], bzip2::Compression::best()).read_to_end(&mut packed)?;
    bzip2::read::BzDecoder::new(&packed[..]).read_to_end(&mut unpacked)?;
    assert!(packed.starts_with(b"BZh9") && packed.len() < text.len() / 4);
    assert!(unpacked == text);
    Ok(())
}
