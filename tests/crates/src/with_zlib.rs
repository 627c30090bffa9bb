use libz_sys::{Z_OK, compress2, crc32, uncompress};

pub fn check() -> crate::Outcome {
    let text = crate::sample();
    let (mut packed, mut unpacked) = (vec![0; text.len()], vec![0; text.len()]);
    let (mut packed_size, mut size) = (text.len() as _, text.len() as _);
    // SAFETY: each buffer is at least as long as the size that is passed with it.
    unsafe {
        assert_eq!(crc32(0, b"123456789".as_ptr(), 9), 0xcbf4_3926);
        assert_eq!(compress2(packed.as_mut_ptr(), &mut packed_size, text.as_ptr(), size, 9), Z_OK);
        assert_eq!(uncompress(unpacked.as_mut_ptr(), &mut size, packed.as_ptr(), packed_size), Z_OK);
    }
    assert!(packed_size < size / 3 && unpacked == text);
    Ok(())
}
