//! Applies filters to a table of stacks, without copying it or hashing anything.

use crate::model::{FilterKind, FuncId, RowId, StackId, StackProfile};

/// How far up a stack an earlier frame of the same function is looked for, which keeps deep stacks linear.
const RECURSION_REACH: usize = 1_000;

pub struct Step {
    pub kind: FilterKind,
    /// By function.
    pub matches: Vec<bool>,
}

/// All columns are by stack.
pub struct Reshaped {
    /// The stack's caller after the filters.
    pub callers: Vec<StackId>,
    /// The stack to which its samples now belong, unless they were dropped.
    homes: Vec<Option<StackId>>,
}

impl Reshaped {
    pub fn new(profile: &StackProfile, steps: &[Step]) -> Self {
        let mut reshaped = Self {
            callers: profile.stacks.rows().iter().map(|stack| stack.caller).collect(),
            homes: profile.stacks.iter().map(|(id, _)| Some(id)).collect(),
        };
        let function = |stack: StackId| profile.frames[profile.stacks[stack].frame].function;
        for Step { kind, matches } in steps {
            let matches = |stack: StackId| stack != StackId::EMPTY && matches[function(stack).index()];
            match kind {
                FilterKind::Focus | FilterKind::Ignore => reshaped.keep_samples(&matches, *kind == FilterKind::Focus),
                FilterKind::Hide => reshaped.merge(&matches, &|_, caller, _| Some(caller)),
                FilterKind::MyCode => reshaped.merge(&|stack| !matches(stack), &|_, caller, _| Some(caller)),
                FilterKind::Library => reshaped.merge(&matches, &|_, caller, _| matches(caller).then_some(caller)),
                FilterKind::Recursion => {
                    reshaped.merge(&matches, &|stack, caller, callers| {
                        earlier_frame(function(stack), caller, callers, &function)
                    });
                }
            }
        }
        reshaped
    }

    pub fn home(&self, stack: StackId) -> Option<StackId> {
        self.homes[stack.index()]
    }

    fn keep_samples(&mut self, matches: &dyn Fn(StackId) -> bool, if_passing_through: bool) {
        let mut passes_through = vec![false; self.callers.len()];
        for (at, caller) in self.callers.iter().enumerate().skip(1) {
            passes_through[at] = passes_through[caller.index()] || matches(StackId::from_index(at));
        }
        self.homes
            .iter_mut()
            .for_each(|home| *home = home.filter(|home| passes_through[home.index()] == if_passing_through));
    }

    /// `into` gets a matching stack, its caller and all earlier stacks' callers, and names the stack that absorbs it.
    fn merge(&mut self, matches: &dyn Fn(StackId) -> bool, into: &Absorber) {
        let mut merged = vec![StackId::EMPTY; self.callers.len()];
        for at in 1..merged.len() {
            let (stack, caller) = (StackId::from_index(at), merged[self.callers[at].index()]);
            self.callers[at] = caller;
            merged[at] = matches(stack).then(|| into(stack, caller, &self.callers)).flatten().unwrap_or(stack);
        }
        self.homes.iter_mut().flatten().for_each(|home| *home = merged[home.index()]);
    }
}

type Absorber<'a> = dyn Fn(StackId, StackId, &[StackId]) -> Option<StackId> + 'a;

fn earlier_frame(
    wanted: FuncId,
    from: StackId,
    callers: &[StackId],
    function: &dyn Fn(StackId) -> FuncId,
) -> Option<StackId> {
    let upwards = std::iter::successors(Some(from), |stack| Some(callers[stack.index()]));
    upwards.take_while(|&stack| stack != StackId::EMPTY).take(RECURSION_REACH).find(|&stack| function(stack) == wanted)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::analysis::testing::profile;
    use crate::model::Recording;

    /// What the steps, each a kind and the letters that it matches, make of each stack.
    fn reshape(stacks: &[&str], steps: &[(FilterKind, &str)]) -> Vec<String> {
        let profile = profile(&stacks.iter().map(|stack| (stack, 1.0)).collect::<Vec<_>>());
        let Recording::Stacks(tables) = &profile.recording else { unreachable!() };
        let name = |function: FuncId| &profile.strings[profile.functions[function].symbol];
        let step = |&(kind, letters): &(FilterKind, &str)| Step {
            kind,
            matches: profile.functions.iter().map(|(id, _)| letters.contains(name(id))).collect(),
        };
        let reshaped = Reshaped::new(tables, &steps.iter().map(step).collect::<Vec<_>>());
        let spell = |mut stack: StackId| {
            let mut text = String::new();
            while stack != StackId::EMPTY {
                text.insert_str(0, name(tables.frames[tables.stacks[stack].frame].function));
                stack = reshaped.callers[stack.index()];
            }
            text
        };
        tables.samples.rows().iter().filter_map(|sample| reshaped.home(sample.stack)).map(spell).collect()
    }

    #[test]
    fn each_kind_of_step_does_its_job() {
        let stacks = ["m a b a c", "m x y b x", "m"];
        assert_eq!(reshape(&stacks, &[(FilterKind::Focus, "c")]), ["mabac"]);
        assert_eq!(reshape(&stacks, &[(FilterKind::Ignore, "c")]), ["mxybx", "m"]);
        assert_eq!(reshape(&stacks, &[(FilterKind::Hide, "mb")]), ["aac", "xyx", ""]);
        assert_eq!(reshape(&stacks, &[(FilterKind::Recursion, "a")]), ["mac", "mxybx", "m"]);
        assert_eq!(reshape(&stacks, &[(FilterKind::Library, "xy")]), ["mabac", "mxbx", "m"]);
    }

    #[test]
    fn a_step_sees_what_the_steps_before_it_left() {
        let (hide, focus) = ((FilterKind::Hide, "b"), (FilterKind::Focus, "b"));
        assert_eq!(reshape(&["a b c", "a c"], &[focus, hide]), ["ac"]);
        assert!(reshape(&["a b c", "a c"], &[hide, focus]).is_empty());
    }
}
