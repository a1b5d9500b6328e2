//! Gives each layer its y and draws the links.
//!
//! A layer is a band as tall as its tallest box. Edges are upright inside bands and bend only in the gaps between them.

use super::columns::Columns;
use super::curves::{self, Upright};
use super::labels::Labels;
use super::{Edge, gaps, ports};
use crate::layout::{Drawing, Link, NodeBox, Point, Route};

/// Space round the drawing, for strokes and for arrow heads that are wider than their box.
const MARGIN: f32 = 10.0;

#[derive(Clone, Copy, Default)]
struct Band {
    top: f32,
    height: f32,
}

pub fn draw(nodes: &[NodeBox], links: &[Link], edges: &[Edge], columns: &Columns, centres: &[f32]) -> Drawing {
    let centres: Vec<f32> = centres.iter().map(|x| x + MARGIN).collect();
    let ports = ports::spread(edges, columns, &centres);
    let gaps = gaps::share(edges, columns, &centres, &ports);
    let bands = stack_bands(nodes, columns, &gaps.heights);
    let band_of = |node: usize| bands[columns.all[node].top];
    // Boxes are centred in their band. The inset is exactly 0 for the tallest.
    let inset = |node: usize| (band_of(node).height - nodes[node].height) / 2.0;
    let corner = |node: usize| Point { x: centres[node] - nodes[node].width / 2.0, y: band_of(node).top + inset(node) };
    let corners: Vec<Point> = (0..nodes.len()).map(corner).collect();

    let mut routes = vec![Route::default(); links.len()];
    let mut labels = Labels::default();
    for (index, edge) in edges.iter().enumerate() {
        let ([upper_x, lower_x], sags) = (ports[index], gaps.sags[index]);
        let start = band_of(edge.upper).top + band_of(edge.upper).height;
        let mut uprights = vec![Upright { x: upper_x, enter: start - inset(edge.upper), leave: start, sag: sags[0] }];
        if let Some(lane) = columns.lanes[index] {
            let (first, last) = (bands[columns.all[lane].top], bands[columns.all[lane].bottom]);
            uprights.push(Upright { x: centres[lane], enter: first.top, leave: last.top + last.height, sag: sags[1] });
        }
        uprights.push(Upright { x: lower_x, enter: band_of(edge.lower).top, leave: corners[edge.lower].y, sag: 0.0 });
        if edge.points_up {
            uprights.reverse();
            uprights.iter_mut().for_each(|upright| std::mem::swap(&mut upright.enter, &mut upright.leave));
        }
        let (route, bends) = curves::join(&uprights, edge.thickness);
        routes[edge.link] = Route { label_at: labels.place(&route.curve, &bends), ..route };
    }
    let mut loop_rooms = vec![0.0; nodes.len()];
    for (route, link) in routes.iter_mut().zip(links).filter(|(_, link)| link.from == link.to) {
        let (node, corner) = (nodes[link.from], corners[link.from]);
        let side = Point { x: corner.x + node.width, y: corner.y + node.height / 2.0 };
        loop_rooms[link.from] += curves::loop_room(link.thickness);
        *route = curves::self_loop(side, node.height, loop_rooms[link.from], link.thickness);
    }

    let right_sides = columns.all.iter().zip(&centres).map(|(column, x)| x + column.right_extent());
    let bottom = bands.last().map_or(0.0, |band| band.top + band.height);
    Drawing { corners, routes, width: right_sides.fold(0.0, f32::max) + MARGIN, height: bottom + MARGIN }
}

fn stack_bands(nodes: &[NodeBox], columns: &Columns, gap_heights: &[f32]) -> Vec<Band> {
    let mut bands = vec![Band::default(); columns.layer_count];
    for (node, column) in nodes.iter().zip(&columns.all) {
        bands[column.top].height = bands[column.top].height.max(node.height);
    }
    let mut top = MARGIN;
    for (band, gap) in bands.iter_mut().zip(gap_heights) {
        band.top = top;
        top += (band.height + gap).round();
    }
    bands
}
