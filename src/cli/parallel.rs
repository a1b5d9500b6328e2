//! Shares work among the cores.

use std::num::NonZero;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

pub fn cores() -> usize {
    thread::available_parallelism().map_or(1, NonZero::get)
}

/// The outcome is that of taking the items in order and stopping at the first error, whichever thread is faster.
pub fn try_map<Item: Sync, Value: Send + Sync>(
    items: &[Item],
    task: impl Fn(&Item) -> Result<Value, String> + Sync,
) -> Result<Vec<Value>, String> {
    let outcomes: Vec<OnceLock<Result<Value, String>>> = items.iter().map(|_| OnceLock::new()).collect();
    let next = AtomicUsize::new(0);
    let work = || {
        let turns = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
        for at in turns.take_while(|&at| at < items.len()) {
            if outcomes[at].get_or_init(|| task(&items[at])).is_err() {
                next.store(items.len(), Ordering::Relaxed);
            }
        }
    };
    thread::scope(|scope| {
        for _ in 1..cores().min(items.len()) {
            scope.spawn(work);
        }
        work();
    });
    outcomes.into_iter().filter_map(OnceLock::into_inner).collect()
}
