//! Places variables on a line so that the demands they break cost least. Both layers and x are found this way.
//!
//! The problem is the dual of a minimum-cost circulation: a demand is an arc whose capacity is its price, and the
//! positions are the node potentials. It is solved by the network simplex method on a strongly feasible tree
//! (Ahuja, Magnanti and Orlin, Network Flows, chapter 11), where a pivot touches one cycle and one subtree.

/// The price of a demand that must hold.
const REQUIRED: i64 = i64::MAX / 4;
/// Arcs priced and tree nodes visited before settling for positions that are valid but not the best.
const EFFORT: usize = 60_000_000;
const NONE: usize = usize::MAX;

/// Asks that `position[after] >= position[before] + distance`, at `price` for each unit that it falls short.
#[derive(Clone, Copy)]
struct Demand {
    before: usize,
    after: usize,
    distance: i64,
    price: i64,
    flow: i64,
}

#[derive(Default)]
pub struct Demands(Vec<Demand>);

impl Demands {
    /// Requirements must form no cycle.
    pub fn require(&mut self, before: usize, after: usize, distance: i64) {
        self.0.push(Demand { before, after, distance, price: REQUIRED, flow: 0 });
    }

    /// Charges `price` for each unit by which `far` lies more than `free` past `near`.
    pub fn pull(&mut self, near: usize, far: usize, free: i64, price: i64) {
        self.0.push(Demand { before: far, after: near, distance: -free, price, flow: 0 });
    }

    /// Returns the positions of `count` variables, the least of them 0.
    pub fn solve(self, count: usize) -> Vec<i64> {
        let mut simplex = Simplex::new(self.0, count);
        while simplex.steps < EFFORT
            && let Some(arc) = simplex.entering_arc()
        {
            simplex.pivot(arc);
        }
        // This moves nothing unless the effort ran out.
        simplex.meet_requirements();
        let positions = simplex.nodes[..count].iter().map(|node| node.position);
        let least = positions.clone().min().unwrap_or(0);
        positions.map(|position| position - least).collect()
    }
}

#[derive(Clone, Copy)]
struct TreeNode {
    parent: usize,
    /// The arc that joins it to its parent, in either direction.
    arc: usize,
    depth: usize,
    first_child: usize,
    previous_sibling: usize,
    next_sibling: usize,
    position: i64,
}

struct Simplex {
    arcs: Vec<Demand>,
    /// The variables, then an artificial root that lies after them all.
    nodes: Vec<TreeNode>,
    next_to_price: usize,
    steps: usize,
}

impl Simplex {
    /// Starts with no flow, and a tree of the requirements that hold each variable as far on as it can be.
    fn new(mut arcs: Vec<Demand>, count: usize) -> Self {
        arcs.extend((0..count).map(|before| Demand { before, after: count, distance: 0, price: REQUIRED, flow: 0 }));
        let detached = TreeNode {
            parent: NONE,
            arc: NONE,
            depth: 0,
            first_child: NONE,
            previous_sibling: NONE,
            next_sibling: NONE,
            position: 0,
        };
        let mut simplex = Self { arcs, nodes: vec![detached; count + 1], next_to_price: 0, steps: 0 };
        for (node, arc) in simplex.meet_requirements() {
            let parent = simplex.arcs[arc].after;
            simplex.attach(node, parent, arc);
            simplex.nodes[node].depth = simplex.nodes[parent].depth + 1;
        }
        simplex
    }

    /// Moves variables back until every requirement holds. Returns each one with its tightest, parents first.
    fn meet_requirements(&mut self) -> Vec<(usize, usize)> {
        let count = self.nodes.len();
        let mut arriving = vec![Vec::new(); count];
        let mut waiting = vec![0; count];
        for (index, arc) in self.arcs.iter().enumerate().filter(|(_, arc)| arc.price == REQUIRED) {
            arriving[arc.after].push(index);
            waiting[arc.before] += 1;
        }
        let mut tightest = vec![NONE; count];
        let mut settled = Vec::with_capacity(count);
        let mut ready = vec![count - 1];
        while let Some(node) = ready.pop() {
            for &index in &arriving[node] {
                let Demand { before, distance, .. } = self.arcs[index];
                let limit = self.nodes[node].position - distance;
                if limit <= self.nodes[before].position {
                    self.nodes[before].position = limit;
                    tightest[before] = index;
                }
                waiting[before] -= 1;
                if waiting[before] == 0 {
                    ready.push(before);
                    settled.push((before, tightest[before]));
                }
            }
        }
        settled
    }

    fn slack(&self, arc: &Demand) -> i64 {
        self.nodes[arc.after].position - self.nodes[arc.before].position - arc.distance
    }

    /// The arc furthest from optimal in the next block of arcs that has any.
    fn entering_arc(&mut self) -> Option<usize> {
        let block = self.arcs.len().isqrt().max(8);
        let (mut best, mut best_gain) = (None, 0);
        let mut block_left = block;
        for _ in 0..self.arcs.len() {
            let index = self.next_to_price;
            self.next_to_price = if index + 1 == self.arcs.len() { 0 } else { index + 1 };
            self.steps += 1;
            // An arc outside the tree is empty or full, and one inside has no slack.
            let arc = &self.arcs[index];
            let gain = if arc.flow == 0 { -self.slack(arc) } else { self.slack(arc) };
            if gain > best_gain {
                (best, best_gain) = (Some(index), gain);
            }
            block_left -= 1;
            if block_left == 0 {
                if best.is_some() {
                    break;
                }
                block_left = block;
            }
        }
        best
    }

    /// Sends flow round the cycle that `entering` closes, and swaps it for the tree arc that limits the flow.
    fn pivot(&mut self, entering: usize) {
        let arc = self.arcs[entering];
        let sign = if arc.flow == 0 { 1 } else { -1 };
        // The flow runs down the tree to `source`, over the entering arc, and up the tree from `sink`.
        let (source, sink) = if sign > 0 { (arc.before, arc.after) } else { (arc.after, arc.before) };
        let apex = self.common_ancestor(source, sink);
        let (mut amount, mut leaving) = (arc.price, None);
        for (start, upwards) in [(source, false), (sink, true)] {
            let mut node = start;
            while node != apex {
                let arc = &self.arcs[self.nodes[node].arc];
                let room = if (arc.before == node) == upwards { arc.price - arc.flow } else { arc.flow };
                // Taking the last limiting arc after the apex keeps the method from cycling.
                if room < amount || (upwards && room == amount) {
                    (amount, leaving) = (room, Some((node, start)));
                }
                node = self.nodes[node].parent;
            }
        }
        self.arcs[entering].flow += sign * amount;
        for (mut node, upwards) in [(source, false), (sink, true)] {
            while amount > 0 && node != apex {
                let arc = &mut self.arcs[self.nodes[node].arc];
                arc.flow += if (arc.before == node) == upwards { amount } else { -amount };
                node = self.nodes[node].parent;
            }
        }
        if let Some((old_top, new_top)) = leaving {
            let shift = if new_top == arc.before { self.slack(&arc) } else { -self.slack(&arc) };
            self.rehang(old_top, new_top, if new_top == source { sink } else { source }, entering);
            self.shift_subtree(new_top, shift);
        }
    }

    fn common_ancestor(&mut self, mut a: usize, mut b: usize) -> usize {
        while a != b {
            self.steps += 1;
            let deeper = if self.nodes[a].depth > self.nodes[b].depth { &mut a } else { &mut b };
            *deeper = self.nodes[*deeper].parent;
        }
        a
    }

    /// Cuts off the subtree of `old_top` and hangs it by its member `node` from `parent`.
    fn rehang(&mut self, old_top: usize, mut node: usize, mut parent: usize, mut arc: usize) {
        while parent != old_top {
            let old = self.nodes[node];
            match old.previous_sibling {
                NONE => self.nodes[old.parent].first_child = old.next_sibling,
                previous => self.nodes[previous].next_sibling = old.next_sibling,
            }
            if let Some(next) = self.nodes.get_mut(old.next_sibling) {
                next.previous_sibling = old.previous_sibling;
            }
            self.attach(node, parent, arc);
            (parent, node, arc) = (node, old.parent, old.arc);
        }
    }

    fn attach(&mut self, node: usize, parent: usize, arc: usize) {
        let next_sibling = std::mem::replace(&mut self.nodes[parent].first_child, node);
        if let Some(next) = self.nodes.get_mut(next_sibling) {
            next.previous_sibling = node;
        }
        self.nodes[node] = TreeNode { parent, arc, previous_sibling: NONE, next_sibling, ..self.nodes[node] };
    }

    fn shift_subtree(&mut self, top: usize, shift: i64) {
        let mut node = top;
        loop {
            self.steps += 1;
            self.nodes[node].position += shift;
            self.nodes[node].depth = self.nodes[self.nodes[node].parent].depth + 1;
            if self.nodes[node].first_child != NONE {
                node = self.nodes[node].first_child;
                continue;
            }
            while node != top && self.nodes[node].next_sibling == NONE {
                node = self.nodes[node].parent;
            }
            if node == top {
                return;
            }
            node = self.nodes[node].next_sibling;
        }
    }
}
