//! A drawn graph that can be panned, zoomed and walked by keyboard.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use gloo::timers::callback::Timeout;
use web_sys::Element;
use yew::prelude::*;

use super::camera::{Camera, Size};
use super::marks;
use super::minimap::Minimap;
use crate::display::Pattern;
use crate::query::{Graph, GraphNode};
use crate::ui::dom::{REST_MS, closest, has_modifier, use_listener, use_size};
use crate::ui::gestures::{Gesture, Move, Position};
use crate::ui::icons::{ADD, FIT, MINUS, icon_button};
use crate::ui::session::{Session, use_session};

const ZOOM_STEP: f32 = 1.3;
const KEY_PAN: f32 = 80.0;

/// The camera while it moves. Only this component is rendered until it rests.
#[derive(Clone)]
struct Rig {
    session: Session,
    graph: Rc<Graph>,
    stage: NodeRef,
    size: Size,
    /// Where the view, or the lack of a viewport in it, puts the camera.
    resting: Camera,
    moving: Rc<Cell<Option<Camera>>>,
    rest: Rc<RefCell<Option<Timeout>>>,
    redraw: UseForceUpdateHandle,
}

impl Rig {
    fn camera(&self) -> Camera {
        self.moving.get().unwrap_or(self.resting)
    }

    fn move_to(&self, camera: Camera) {
        self.moving.set(Some(camera));
        self.redraw.force_update();
        let (session, moving) = (self.session.clone(), self.moving.clone());
        let rest = Timeout::new(REST_MS, move || {
            moving.set(None);
            session.edit(move |view| view.at = Some(camera.to_link()));
        });
        self.rest.replace(Some(rest));
    }

    fn zoom(&self, factor: f32) {
        self.move_to(self.camera().zoomed(factor, 0.0, self.size.1 / 2.0));
    }

    fn fit(&self) {
        self.move_to(Camera::fitting(&self.graph.picture, self.size));
    }

    /// From the middle of the pane's top edge.
    fn position(&self, event: &MouseEvent) -> Position {
        let area = self.stage.cast::<Element>().map(|stage| stage.get_bounding_client_rect());
        let (left, top) = area.map_or((0.0, 0.0), |area| (area.left() + area.width() / 2.0, area.top()));
        (event.client_x() as f32 - left as f32, event.client_y() as f32 - top as f32)
    }

    fn selected(&self) -> Option<usize> {
        let selection = self.session.view.selection()?;
        self.graph.nodes.iter().position(|node| node.target.as_ref() == Some(&selection))
    }

    fn choose(&self, node: Option<usize>, activate: bool) {
        let target = node.and_then(|node| self.graph.nodes.get(node)?.target.clone());
        self.session.edit(move |view| match target {
            Some(target) if activate => view.activate(target),
            target => view.select(target),
        });
    }

    fn open_call_site(&self, from: Option<usize>, to: Option<usize>) {
        let Some(&(caller, _, line)) = self.graph.edges.iter().find(|edge| (Some(edge.0), Some(edge.1)) == (from, to))
        else {
            return;
        };
        let target = self.graph.nodes[caller].target.clone();
        self.session.edit(move |view| view.open_line(target, line));
    }

    /// The graph is then laid out anew, and opens at this node.
    fn expand(&self, node: Option<usize>) {
        let Some(GraphNode { target, stub: Some(id), .. }) = node.and_then(|node| self.graph.nodes.get(node)).cloned()
        else {
            return;
        };
        self.session.edit(|view| {
            view.expand.push(id);
            view.at = None;
            view.select(target);
        });
    }

    fn on<E: 'static>(&self, handler: impl Fn(&Self, E) + 'static) -> Callback<E> {
        let rig = self.clone();
        Callback::from(move |event| handler(&rig, event))
    }

    fn on_wheel(&self, event: WheelEvent) {
        event.prevent_default();
        let pixels = if event.delta_mode() == WheelEvent::DOM_DELTA_PIXEL { 1.0 } else { 30.0 };
        let (right, down) = (event.delta_x() as f32 * pixels, event.delta_y() as f32 * pixels);
        // A pinch on a touchpad arrives as a wheel with Ctrl, in much smaller steps.
        let rate = if event.ctrl_key() { 0.01 } else { 0.002 };
        let (x, y) = self.position(&event);
        let pans = !event.ctrl_key() && (right != 0.0 || event.shift_key());
        let factor = (-down * rate).clamp(-0.4, 0.4).exp();
        self.move_to(if pans { self.camera().panned(-right, -down) } else { self.camera().zoomed(factor, x, y) });
    }

    fn on_key(&self, event: KeyboardEvent) {
        let pan = |right: f32, down: f32| self.move_to(self.camera().panned(right * KEY_PAN, down * KEY_PAN));
        match (event.key().as_str(), event.shift_key()) {
            _ if has_modifier(&event) => return,
            ("+" | "=", _) => self.zoom(ZOOM_STEP),
            ("-", _) => self.zoom(1.0 / ZOOM_STEP),
            ("0", _) => self.fit(),
            (" ", _) => self.expand(self.selected()),
            ("Enter", _) => self.choose(self.selected(), true),
            ("ArrowUp", true) => pan(0.0, 1.0),
            ("ArrowDown", true) => pan(0.0, -1.0),
            ("ArrowLeft", true) => pan(1.0, 0.0),
            ("ArrowRight", true) => pan(-1.0, 0.0),
            (key, false) if key.starts_with("Arrow") => {
                self.choose(marks::neighbour(&self.graph, self.selected(), key).or(self.selected()), false);
            }
            _ => return,
        }
        event.prevent_default();
    }
}

#[derive(Properties)]
pub struct Props {
    pub graph: Rc<Graph>,
}

impl PartialEq for Props {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.graph, &other.graph)
    }
}

#[component]
pub fn Canvas(Props { graph }: &Props) -> Html {
    let session = use_session();
    let stage = use_node_ref();
    let size = use_size(&stage);
    // The opening view ignores later changes of height, or a click that opens the drawer would move its own node.
    let opening = use_memo((Rc::as_ptr(graph), size.0.to_bits()), |_| {
        let selection = session.view.selection();
        let selected = graph.nodes.iter().position(|node| selection.is_some() && node.target == selection);
        Camera::opening(&graph.picture, size, selected.or(graph.centre.as_ref().map(|_| 0)))
    });
    let rig = Rig {
        resting: session
            .view
            .at
            .as_deref()
            .and_then(Camera::parse)
            .filter(|at| at.sees(&graph.picture, size))
            .unwrap_or(*opening),
        session,
        graph: graph.clone(),
        stage,
        size,
        moving: use_memo((), |()| Cell::new(None)),
        rest: use_mut_ref(|| None),
        redraw: use_force_update(),
    };
    let drawing = use_memo(Rc::as_ptr(graph), |_| Html::from_html_unchecked(graph.picture.svg.clone().into()));
    use_listener(Some(&rig.stage), "wheel", rig.on(Rig::on_wheel));

    let marker = rig.clone();
    use_effect_with(
        (Rc::as_ptr(graph), rig.selected(), rig.session.view.search.clone()),
        move |(_, selected, search)| {
            let search = search.as_deref().and_then(|search| Pattern::new(search).ok());
            marker.stage.cast().inspect(|stage| marks::apply(stage, &marker.graph, *selected, search.as_ref()));
        },
    );
    // A new selection is brought into sight, but the one in a link leaves the link's viewport alone.
    let (follower, followed) =
        (rig.clone(), use_mut_ref(|| rig.session.view.at.as_ref().and(rig.session.view.selection())));
    use_effect_with((rig.session.view.selection(), size.0 > 0.0), move |(selection, is_measured)| {
        if *is_measured
            && followed.replace(selection.clone()) != *selection
            && let Some(node) = follower.selected()
        {
            let height = follower.stage.cast::<Element>().map_or(size.1, |stage| stage.client_height() as f32);
            let camera = follower.camera().revealing(follower.graph.picture.boxes[node], (size.0, height));
            // A selection that comes with a new graph is brought into sight by that graph's opening view.
            let view = &follower.session.view;
            if camera != follower.camera()
                && view.centre != view.function
                && view.expand.last() != view.function.as_ref()
            {
                follower.move_to(camera);
            }
        }
    });

    let gesture = use_mut_ref(Gesture::default);
    let [pressing, dragging, releasing, clicking] = [(); 4].map(|()| gesture.clone());
    let onpointerdown = rig.on(move |rig, event: PointerEvent| {
        if event.button() == 0 {
            pressing.borrow_mut().press(event.pointer_id(), rig.position(&event));
        }
    });
    let onpointermove = rig.on(move |rig, event: PointerEvent| {
        if let Some(Move { factor, centre, shift }) =
            dragging.borrow_mut().drag(event.pointer_id(), rig.position(&event))
        {
            _ = rig.stage.cast::<Element>().map(|stage| stage.set_pointer_capture(event.pointer_id()));
            rig.move_to(rig.camera().zoomed(factor, centre.0, centre.1).panned(shift.0, shift.1));
        }
    });
    let release = Callback::from(move |event: PointerEvent| releasing.borrow_mut().release(event.pointer_id()));
    let onclick = rig.on(move |rig, event: MouseEvent| {
        if !std::mem::take(&mut clicking.borrow_mut().dragged) {
            if let Some(edge) = closest(&event, "[data-from]") {
                return rig.open_call_site(marks::number(&edge, "data-from"), marks::number(&edge, "data-to"));
            }
            let node = closest(&event, "[data-node]").and_then(|node| marks::number(&node, "data-node"));
            if closest(&event, ".stub").is_some() { rig.expand(node) } else { rig.choose(node, event.detail() > 1) }
        }
    });

    let (camera, picture) = (rig.camera(), &graph.picture);
    let sight = camera.sight(size);
    let on_move = rig.on(move |rig, (x, y)| rig.move_to(Camera { x, y: y - sight.height / 2.0, ..rig.camera() }));
    html! {
        <div class="canvas">
            <div ref={&rig.stage} class="stage" tabindex="0" role="application" {onpointerdown} {onpointermove} {onclick}
                aria-label="Graph. Arrow keys move between nodes; the tables hold the same figures."
                onpointerup={&release} onpointercancel={&release} onkeydown={rig.on(Rig::on_key)}>
                <div class="sheet" aria-hidden="true" style={camera.transform(size)}>{(*drawing).clone()}</div>
            </div>
            if graph.nodes.is_empty() {
                <p class="caption empty">{&graph.caption}</p>
            } else if size.0 > 0.0 && (picture.width > sight.width + 1.0 || picture.height > sight.height + 1.0) {
                <Minimap graph={graph.clone()} {sight} {on_move} on_left={picture.boxes[0].x + picture.boxes[0].width / 2.0 > opening.x + 1.0}/>
            }
            <div class="zoom">
                {icon_button(ADD, "Zoom in", rig.on(|rig, _| rig.zoom(ZOOM_STEP)))}
                {icon_button(MINUS, "Zoom out", rig.on(|rig, _| rig.zoom(1.0 / ZOOM_STEP)))}
                {icon_button(FIT, "Fit the whole graph", rig.on(|rig, _| rig.fit()))}
            </div>
        </div>
    }
}
