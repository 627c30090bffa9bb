use std::io::{Read, Write};

pub fn check() -> crate::Outcome {
    let text = crate::sample();
    for level in [0, 9] {
        let (mut encoder, mut unpacked) = (lz4::EncoderBuilder::new().level(level).build(Vec::new())?, Vec::new());
        encoder.write_all(&text)?;
        let (packed, finished) = encoder.finish();
        finished?;
        lz4::Decoder::new(&packed[..])?.read_to_end(&mut unpacked)?;
        assert!(packed.len() < text.len() / 2 && unpacked == text);
    }
    Ok(())
}
