pub fn check() -> crate::Outcome {
    let mut parser = tree_sitter::Parser::new();
    parser.set_language(&tree_sitter_json::LANGUAGE.into())?;
    let tree = parser.parse("[1, null, [true]]", None).ok_or("no tree")?;
    assert_eq!(tree.root_node().to_sexp(), "(document (array (number) (null) (array (true))))");
    assert!(parser.parse("[1, , 2", None).ok_or("no tree")?.root_node().has_error());
    Ok(())
}
