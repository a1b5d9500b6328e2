unsafe extern "Rust" {
    safe fn visit(value: u32);
}

struct Guard;

impl Drop for Guard {
    fn drop(&mut self) {
        visit(0);
    }
}

pub fn pick(values: &[u32], step: usize) {
    let (_guard, mut at) = (Guard, 0);
    while values[at] != 0 {
        visit(values[at]);
        at += step;
    }
}
