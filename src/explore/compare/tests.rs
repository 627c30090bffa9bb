//! What the comparison ignores, and what it must not.

use super::Comparison;

const OURS: &str = r#"
@.str = private unnamed_addr constant [4 x i8] c"a;b\00", align 1

define dso_local i32 @f(i32 %a, i32 %b) #0 {
entry:
  %p = alloca %struct.anon, align 4
  %sub = sub nsw i32 %a, %b
  call void @llvm.va_start(ptr %p)
  %call = call i32 @puts(ptr @.str)
  br label %range

range:                                            ; preds = %entry
  %r = phi i32 [ %sub, %entry ]
  ret i32 %r
}
"#;

/// The same function as Compiler Explorer shows it: numbered, with hints and debug records.
const SAVED: &str = r#"
@.str.7 = private unnamed_addr constant [4 x i8] c"a;b\00", align 1, !dbg !0

define dso_local range(i32 0, 9) i32 @f(i32 noundef %0, i32 noundef %1) #3 !dbg !10 {
  %3 = alloca %struct.anon.12, align 4
    #dbg_declare(ptr %3, !16, !DIExpression(), !17)
  %4 = sub nuw nsw i32 %0, %1, !dbg !18
  call void @llvm.va_start.p0(ptr %3), !dbg !19
  %5 = call i32 @puts(ptr noundef nonnull dereferenceable(1) @.str.7) #4
  br label %6, !llvm.loop !6

6:
  %7 = phi i32 [ %4, %2 ]
  ret i32 %7, !dbg !20
}
"#;

fn changed_lines(theirs: &str) -> Vec<String> {
    let comparison = Comparison::new(theirs, OURS, None);
    let function = &comparison.functions[0];
    function.edits.iter().filter(|edit| edit.is_change()).map(|&edit| function.text_of(edit).trim().into()).collect()
}

#[test]
fn names_hints_and_metadata_are_ignored() {
    assert_eq!(Comparison::new(SAVED, OURS, None).summary(), "1 of 1 functions match");
    assert!(Comparison::new(&SAVED.replace('\n', "\r\n"), OURS, None).all_match());
}

#[test]
fn exchanged_operands_differ() {
    let theirs = SAVED.replace("i32 %0, %1", "i32 %1, %0");
    assert_eq!(changed_lines(&theirs), ["%4 = sub nsw i32 %1, %0", "%sub = sub nsw i32 %a, %b"]);
}

#[test]
fn a_changed_definition_does_not_mark_its_users() {
    let theirs = SAVED.replace("nuw nsw ", "");
    assert_eq!(changed_lines(&theirs), ["%4 = sub i32 %0, %1", "%sub = sub nsw i32 %a, %b"]);
}

#[test]
fn a_string_is_compared_by_its_contents() {
    let changed = changed_lines(&SAVED.replace("a;b", "a;c"));
    assert_eq!(changed[0], r#"%5 = call i32 @puts(ptr @.str.7)  ; @.str.7 = [4 x i8] c"a;c\00""#);
}

#[test]
fn a_function_that_one_side_lacks_is_a_difference() {
    let theirs = SAVED.replace("@f(", "@g(");
    assert_eq!(Comparison::new(&theirs, OURS, None).summary(), "0 of 2 functions match");
    assert_eq!(Comparison::new(&theirs, OURS, Some("g")).summary(), "0 of 1 functions match");
}
