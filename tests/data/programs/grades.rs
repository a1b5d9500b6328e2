//! Grades scores. One function and one outcome are never reached.

fn larger<T: PartialOrd>(one: T, other: T) -> T {
    if one > other { one } else { other }
}

fn grade(score: u32) -> char {
    if score > 100 || score == 0 {
        return '?';
    }

    if score >= 50 { 'P' } else { 'F' }
}

#[allow(dead_code)]
fn never_called() -> char {
    grade(0)
}

fn main() {
    for score in [20, 70, 90] {
        println!("{} {}", grade(larger(score, 30)), larger(0.5, 1.5));
    }
}
