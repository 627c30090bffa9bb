const SCRIPT: &str = r#"
    function* fibonacci() { for (let [a, b] = [0, 1]; ; [a, b] = [b, a + b]) yield a; }
    const numbers = fibonacci();
    let caught;
    try { null.x; } catch (error) { caught = error.name; }
    JSON.stringify([Array.from({length: 7}, () => numbers.next().value), (2n ** 70n).toString(), 0.1 + 0.2,
                    "a1b22".replace(/\d+/g, "-"), caught]);
"#;

pub fn check() -> crate::Outcome {
    let runtime = rquickjs::Runtime::new()?;
    let answer: String = rquickjs::Context::full(&runtime)?.with(|context| context.eval(SCRIPT))?;
    assert_eq!(answer, r#"[[0,1,1,2,3,5,8],"1180591620717411303424",0.30000000000000004,"a-b-","TypeError"]"#);
    Ok(())
}
