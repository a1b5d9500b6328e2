use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::curves::point_on;
use super::layered;
use super::simplex::Demands;
use crate::layout::{Drawing, Link, NodeBox, Point, Route};

const NODE: NodeBox = NodeBox { width: 170.0, height: 64.0 };

fn links(list: &[(usize, usize, f64)]) -> Vec<Link> {
    list.iter().map(|&(from, to, weight)| Link { from, to, weight, thickness: 2.0 }).collect()
}

fn graphs() -> impl Strategy<Value = (Vec<NodeBox>, Vec<Link>)> {
    let node =
        (8f32..260.0, prop_oneof![Just(64f32), 8f32..200.0]).prop_map(|(width, height)| NodeBox { width, height });
    prop::collection::vec(node, 1..24).prop_flat_map(|nodes| {
        let count = nodes.len();
        let link = (0..count, 0..count, 0f64..=1.0, 0.5f32..12.0).prop_map(|(from, to, weight, thickness)| Link {
            from,
            to,
            weight,
            thickness,
        });
        (Just(nodes), prop::collection::vec(link, 0..2 * count))
    })
}

fn samples(route: &Route) -> impl Iterator<Item = Point> {
    route.curve.windows(4).step_by(3).flat_map(|cubic| (0..=24).map(|step| point_on(cubic, step as f32 / 24.0)))
}

/// How far `point` is inside the box; negative outside.
fn depth(point: Point, corner: Point, node: &NodeBox) -> f32 {
    let (x, y) = (point.x - corner.x, point.y - corner.y);
    x.min(node.width - x).min(y).min(node.height - y)
}

fn assert_inside(drawing: &Drawing, point: Point) {
    assert!(drawing.width.is_finite() && drawing.height.is_finite());
    assert!((0.0..=drawing.width).contains(&point.x) && (0.0..=drawing.height).contains(&point.y), "{point:?}");
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 96,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn boxes_are_apart_and_inside((nodes, links) in graphs()) {
        let drawing = layered(&nodes, &links);
        let far = |i: usize| drawing.corners[i].moved(Point { x: nodes[i].width, y: nodes[i].height }, 1.0);
        for (i, &a) in drawing.corners.iter().enumerate() {
            assert_inside(&drawing, a);
            assert_inside(&drawing, far(i));
            for (j, b) in drawing.corners[..i].iter().enumerate() {
                prop_assert!(far(i).x < b.x || far(j).x < a.x || far(i).y < b.y || far(j).y < a.y);
            }
        }
    }

    #[test]
    fn routes_join_their_boxes_and_enter_none((nodes, links) in graphs()) {
        let drawing = layered(&nodes, &links);
        for (link, route) in links.iter().zip(&drawing.routes) {
            prop_assert_eq!(route.curve.len() % 3, 1);
            prop_assert!(depth(route.curve[0], drawing.corners[link.from], &nodes[link.from]).abs() < 0.01);
            prop_assert!(depth(route.arrow[0], drawing.corners[link.to], &nodes[link.to]).abs() < 0.01);
            for point in samples(route).chain(route.arrow).chain([route.label_at]) {
                assert_inside(&drawing, point);
                prop_assert!(nodes.iter().zip(&drawing.corners).all(|(node, &at)| depth(point, at, node) < 0.01));
            }
        }
    }

    #[test]
    fn acyclic_input_points_down((nodes, mut links) in graphs()) {
        // Scrambled, so that the input's order is no topological order.
        links.retain(|link| link.from * 7 % 29 < link.to * 7 % 29);
        for route in layered(&nodes, &links).routes {
            prop_assert!(route.curve[0].y < route.arrow[0].y);
        }
    }

    #[test]
    fn the_same_input_gives_the_same_drawing((nodes, links) in graphs()) {
        prop_assert_eq!(layered(&nodes, &links), layered(&nodes, &links));
    }

    #[test]
    fn any_numbers_give_a_finite_drawing(
        nodes in prop::collection::vec([prop::num::f32::ANY; 2], 0..6),
        links in prop::collection::vec((0..7usize, 0..7usize, prop::num::f64::ANY, prop::num::f32::ANY), 0..12),
    ) {
        let nodes: Vec<_> = nodes.into_iter().map(|[width, height]| NodeBox { width, height }).collect();
        let links: Vec<_> = links.into_iter().map(|(from, to, weight, thickness)| Link { from, to, weight, thickness }).collect();
        let drawing = layered(&nodes, &links);
        prop_assert_eq!((drawing.corners.len(), drawing.routes.len()), (nodes.len(), links.len()));
        for point in drawing.routes.iter().flat_map(|route| &route.curve).chain(&drawing.corners) {
            prop_assert!(point.x.is_finite() && point.y.is_finite());
        }
    }

    #[test]
    fn simplex_matches_exhaustive_search(
        required in prop::collection::vec((0..4usize, 0..4usize, 0..3i64), 0..5),
        pulls in prop::collection::vec((0..4usize, 0..4usize, 0..3i64, 1..9i64), 0..9),
    ) {
        let required: Vec<_> = required.into_iter().filter(|(before, after, _)| before < after).collect();
        let cost = |at: &[i64]| {
            let pulled = pulls.iter().map(|&(near, far, free, price)| price * (at[far] - at[near] - free).max(0));
            required.iter().all(|&(before, after, distance)| at[after] - at[before] >= distance).then(|| pulled.sum::<i64>())
        };
        let mut demands = Demands::default();
        required.iter().for_each(|&(before, after, distance)| demands.require(before, after, distance));
        pulls.iter().for_each(|&(near, far, free, price)| demands.pull(near, far, free, price));
        let least = (0..7i64.pow(4)).filter_map(|code| cost(&[code % 7, code / 7 % 7, code / 49 % 7, code / 343])).min();
        prop_assert_eq!(cost(&demands.solve(4)), least);
    }
}

#[test]
fn the_heaviest_path_runs_straight_down() {
    let calls = links(&[(0, 3, 0.1), (0, 1, 0.8), (0, 4, 0.1), (1, 5, 0.1), (1, 2, 0.7), (3, 5, 0.1), (4, 2, 0.1)]);
    let corners = layered(&[NODE; 6], &calls).corners;
    assert_eq!([corners[1].x, corners[2].x], [corners[0].x; 2]);
}

#[test]
fn a_loop_hangs_from_its_head_even_if_the_way_back_is_heaviest() {
    let corners = layered(&[NODE; 4], &links(&[(0, 1, 0.1), (1, 2, 0.5), (2, 3, 0.5), (3, 1, 0.9)])).corners;
    assert!(corners.is_sorted_by(|a, b| a.y < b.y));
}

#[test]
fn parallel_and_opposite_links_are_apart() {
    let routes = layered(&[NODE; 2], &links(&[(0, 1, 0.5), (0, 1, 0.5), (1, 0, 0.2)])).routes;
    for (a, b) in [(0, 1), (0, 2), (1, 2)] {
        assert!(samples(&routes[a]).all(|p| samples(&routes[b]).all(|q| (p.x - q.x).abs() > 8.0)));
    }
}

#[test]
fn wide_fans_and_loose_nodes_make_a_block() {
    let fan: Vec<_> = (1..25).map(|leaf| (0, leaf, 0.04)).collect();
    for calls in [links(&fan), Vec::new()] {
        let drawing = layered(&[NODE; 25], &calls);
        let one_row = 24.0 * (NODE.width + super::NODE_GAP);
        assert!(drawing.width.max(drawing.height) < one_row / 3.0, "{} by {}", drawing.width, drawing.height);
    }
}

#[test]
fn a_deep_chain_needs_no_deep_stack() {
    let chain: Vec<_> = (0..20_000).map(|node| (node, (node + 1) % 20_000, 0.5)).collect();
    assert!(layered(&vec![NODE; 20_000], &links(&chain)).corners.is_sorted_by(|a, b| a.y < b.y));
}
