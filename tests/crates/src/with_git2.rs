use git2::{Repository, Signature, Time};

pub fn check() -> crate::Outcome {
    let directory = std::env::temp_dir().join(format!("crates-with-c-{}", std::process::id()));
    let repository = Repository::init_bare(&directory)?;
    let tree_of = |text: &[u8]| {
        let mut builder = repository.treebuilder(None)?;
        builder.insert("greeting", repository.blob(text)?, 0o100644)?;
        repository.find_tree(builder.write()?)
    };
    assert_eq!(repository.blob(b"hello\n")?.to_string(), "ce013625030ba8dba906f756967f9e9ca394464a");
    let (old, new) = (tree_of(b"hello\nworld\n")?, tree_of(b"hello\nthere\nall\n")?);
    let author = Signature::new("A", "a@example.com", &Time::new(0, 0))?;
    let first = repository.find_commit(repository.commit(Some("HEAD"), &author, &author, "first", &old, &[])?)?;
    let second = repository.commit(Some("HEAD"), &author, &author, "second", &new, &[&first])?;
    let mut history = repository.revwalk()?;
    history.push_head()?;
    assert_eq!(history.collect::<Result<Vec<_>, _>>()?, [second, first.id()]);
    let changes = repository.diff_tree_to_tree(Some(&old), Some(&new), None)?.stats()?;
    assert_eq!((changes.insertions(), changes.deletions()), (2, 1));
    Ok(std::fs::remove_dir_all(directory)?)
}
