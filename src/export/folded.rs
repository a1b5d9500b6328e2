//! Folded stacks: <https://github.com/brendangregg/FlameGraph#2-fold-stacks>.

use std::io::{self, Write};

use super::rounding::{FINE_TOTAL, Rounder};
use crate::analysis::call_tree::CallTree;
use crate::display::text::printable;
use crate::model::{Order, RowId};

/// Writes each distinct stack once, in the order of its names. `names` is by function.
pub fn write(tree: &CallTree, names: &[String], remark: Option<&str>, out: &mut dyn Write) -> io::Result<()> {
    let mut names: Vec<String> = names.iter().map(|name| frame(name)).collect();
    for root in tree.children(0) {
        // A line that starts with `#` would be a comment.
        let name = &mut names[tree.function(root).index()];
        if name.starts_with('#') {
            name.insert(0, '_');
        }
    }
    let mut sorted: Vec<&str> = names.iter().map(String::as_str).collect();
    sorted.order();
    let ranks: Vec<u32> = names.iter().map(|name| sorted.partition_point(|other| *other < &**name) as u32).collect();
    if let Some(remark) = remark {
        writeln!(out, "# {remark}")?;
    }
    // Several readers take only whole numbers.
    let mut rounder = (tree.total[0].abs() >= FINE_TOTAL).then(Rounder::default);
    let mut write_line = |stack: &[u8], cost: f64| {
        let cost = rounder.as_mut().map_or(cost, |rounder| rounder.round(cost));
        if cost == 0.0 {
            return Ok(());
        }
        out.write_all(stack)?;
        if cost as i64 as f64 == cost { writeln!(out, " {}", cost as i64) } else { writeln!(out, " {cost}") }
    };

    // The nodes still to visit, the next one last: the length of its callers' text, its name's rank, and the node.
    let mut pending: Vec<(usize, u32, u32)> = Vec::new();
    let push_children = |pending: &mut Vec<_>, nodes: &[u32], length: usize| {
        let start = pending.len();
        for &node in nodes {
            let children = tree.children(node as usize);
            pending.extend(children.map(|child| (length, ranks[tree.function(child).index()], child as u32)));
        }
        pending[start..].order_by(|a: &(usize, u32, u32), b| b.cmp(a));
    };
    push_children(&mut pending, &[0], 0);
    let (mut stack, mut equals) = (Vec::new(), Vec::new());
    while let Some(&(length, rank, _)) = pending.last() {
        equals.clear();
        while let Some((.., node)) = pending.pop_if(|next| (next.0, next.1) == (length, rank)) {
            equals.push(node);
        }
        stack.truncate(length);
        stack.extend_from_slice(sorted[rank as usize].as_bytes());
        write_line(&stack, equals.iter().map(|&node| tree.own[node as usize]).sum())?;
        stack.push(b';');
        push_children(&mut pending, &equals, stack.len());
    }
    // Samples without any frame are a count alone, as py-spy writes them.
    write_line(b"", tree.own[0])
}

/// The format has no quoting. A name must not hold the separator, nor end in what looks like a count.
fn frame(name: &str) -> String {
    let name = printable(name).replace(';', ":");
    match name.trim().rsplit_once(' ') {
        Some((front, last)) if last.parse::<f64>().is_ok() => format!("{front}_{last}"),
        _ if name.trim().is_empty() => "(anonymous)".to_owned(),
        _ => name.trim().to_owned(),
    }
}
