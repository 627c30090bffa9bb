//! The names that may follow `-W`, and the groups that they form.
//!
//! Build systems pass clang's flags and treat a complaint as failure, so every name that clang knows for C is listed
//! in `groups.txt`, whether or not a diagnostic here has it.

use std::sync::LazyLock;

use rustc_hash::FxHashSet;

use super::registry::{Entry, Level};

/// Each name, with its members between spaces. Sorted.
static GROUPS: LazyLock<Vec<(&str, &str)>> = LazyLock::new(|| {
    let rows = include_str!("groups.txt").lines().filter(|line| !line.starts_with("# "));
    rows.map(|line| line.split_once(' ').unwrap_or((line, ""))).collect()
});

fn find(name: &str) -> Option<(&'static str, &'static str)> {
    GROUPS.binary_search_by_key(&name, |&(name, _)| name).ok().map(|index| GROUPS[index])
}

pub fn names() -> impl Iterator<Item = &'static str> {
    GROUPS.iter().map(|&(name, _)| name)
}

/// The diagnostics that one name stands for.
#[derive(Clone, Debug)]
pub enum Group {
    Everything,
    Pedantic,
    Flags(FxHashSet<&'static str>),
}

impl Group {
    pub fn named(name: &str) -> Option<Group> {
        match name {
            "everything" => Some(Group::Everything),
            "pedantic" => Some(Group::Pedantic),
            _ => {
                let (mut flags, mut pending) = (FxHashSet::default(), vec![find(name)?]);
                while let Some((name, members)) = pending.pop() {
                    if flags.insert(name) {
                        pending.extend(members.split_ascii_whitespace().filter_map(find));
                    }
                }
                Some(Group::Flags(flags))
            }
        }
    }

    pub fn contains(&self, entry: &Entry) -> bool {
        match self {
            Group::Everything => true,
            Group::Pedantic => matches!(entry.level, Level::Pedantic(_)),
            Group::Flags(flags) => entry.level.flag().is_some_and(|flag| flags.contains(flag)),
        }
    }
}
