const SCRIPT: &str = r#"
    local squares = coroutine.wrap(function() for n = 1, 4 do coroutine.yield(square(n)) end end)
    local seen = {}
    for n in squares do seen[#seen + 1] = n end
    table.sort(seen, function(a, b) return a > b end)
    local _, caught = pcall(error, "thrown")
    return string.format("%s %s %.3f", table.concat(seen, ","), caught, math.sqrt(2))
"#;

pub fn check() -> crate::Outcome {
    let lua = mlua::Lua::new();
    lua.globals().set("square", lua.create_function(|_, n: i64| Ok(n * n))?)?;
    assert_eq!(lua.load(SCRIPT).eval::<String>()?, "16,9,4,1 thrown 1.414");
    assert!(lua.load("return nil + 1").exec().is_err());
    Ok(())
}
