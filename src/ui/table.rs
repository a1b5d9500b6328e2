//! Shows any table of the query layer, however long.

use std::rc::Rc;

use yew::prelude::*;

use super::cells::{figure_cell, name_cell};
use super::columns::{self, Fitted, Lengths};
use super::dom::{closest, has_modifier, is_touch};
use super::icons::{DOWN, RIGHT, UP, icon};
use super::pane::breadcrumbs;
use super::scroller::{Scroller, use_scroller};
use super::session::{Session, use_answer, use_session};
use crate::display::{ColumnKind, Row, Table};
use crate::model::Target;
use crate::query::{TableSpec, TableWindow};

/// In pixels: for a mouse, and for a finger.
const ROW_HEIGHTS: [f64; 2] = [28.0, 44.0];
/// A header is this much taller than a row.
const HEADER_EXTRA: f64 = 2.0;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub label: &'static str,
    pub spec: TableSpec,
}

#[component]
pub fn VirtualTable(Props { label, spec }: &Props) -> Html {
    let session = use_session();
    let length = use_state_eq(|| 0);
    let row_height = *use_memo((), |()| ROW_HEIGHTS[usize::from(is_touch())]);
    let scroller = use_scroller(
        *length,
        row_height,
        row_height + HEADER_EXTRA,
        session.on(|view, row| view.row = Some(row).filter(|&row| row > 0)),
    );
    let selection = session.view.selection();
    let window = TableWindow { spec: spec.clone(), first: scroller.first, count: scroller.count, selection };
    let table = use_answer(&session, window).unwrap_or_default();
    length.set(table.length);

    // A new order or search starts at the top, but a link opens where it was made.
    let rewinding = scroller.clone();
    let opening_row = use_mut_ref(|| session.view.row);
    use_effect_with(
        (TableSpec { toggled: Vec::new(), flow: Default::default(), ..spec.clone() }, scroller.height > 0.0),
        move |&(_, has_rows)| {
            if has_rows {
                rewinding.scroll_to(opening_row.take().unwrap_or(0) as f64);
            }
        },
    );

    // The row that the keys move from. It follows the selection, but can also rest on a row that selects nothing.
    let cursor = use_state_eq(|| None::<usize>);
    let (setter, revealing) = (cursor.setter(), scroller.clone());
    // Only a new selection scrolls to its row.
    let under_cursor = cursor.filter(|at| {
        let row = at.checked_sub(table.first).and_then(|at| table.rows.get(at));
        row.is_some_and(|row| row.target.is_some() && row.target == session.view.selection())
    });
    // A function can have many rows in a tree. The one that was clicked stays in place.
    let selected = under_cursor.or(table.selected).filter(|_| scroller.height > 0.0);
    let followed = use_mut_ref(|| None);
    let linked = use_memo((), |()| session.view.row.and(session.view.selection()));
    let target = session.view.selection();
    use_effect_with((selected, scroller.page), move |&(selected, page)| {
        if let Some(row) = selected {
            setter.set(Some(row));
            if followed.replace(Some((target.clone(), page))) != Some((target.clone(), page)) && target != *linked {
                revealing.reveal(row);
            }
        }
    });

    let lengths = use_mut_ref(Lengths::default);
    lengths.borrow_mut().widen(&table);
    let columns = lengths.borrow().fit(&table, scroller.width);
    let style = format!(
        "{};--row:{row_height}px;--head:{}px",
        columns::style(&columns, &table, scroller.width),
        row_height + HEADER_EXTRA
    );
    let row = |(at, row): (usize, &Row)| table_row(&session, &table, &columns, (at, row), &cursor);
    let current = cursor.filter(|at| (table.first..table.first + table.rows.len()).contains(at));
    html! {
        <>
            {breadcrumbs(&session, &table.trail)}
            <div ref={&scroller.node} class="table" role={if is_tree(&table) { "treegrid" } else { "grid" }} tabindex="0" aria-label={*label}
                aria-rowcount={(table.length + 1).to_string()} aria-activedescendant={current.map(|at| format!("row-{at}"))}
                {style} onkeydown={on_key(&session, &table, &scroller, &cursor)}>
                {header(&session, &table, &columns)}
                <div class="body" role="rowgroup" style={format!("height:{}px", scroller.height)}>
                    <div role="none" style={scroller.offset_style(table.first)}>{for (table.first..).zip(&table.rows).map(row)}</div>
                </div>
            </div>
            <p class={if table.length == 0 { "caption empty" } else { "caption" }} role="status">{&table.caption}</p>
        </>
    }
}

fn is_tree(table: &Table) -> bool {
    table.rows.iter().any(|row| row.fold.is_some() || row.depth > 0)
}

fn header(session: &Session, table: &Table, columns: &[Fitted]) -> Html {
    let heading = |&Fitted { at, .. }: &Fitted| {
        let column = &table.columns[at];
        let is_sorted = at == table.sorted_by;
        let id = column.id.clone();
        let onclick = session.on(move |view, _| {
            let reverse = is_sorted && !view.sort.as_ref().is_some_and(|sort| sort.starts_with('-'));
            view.sort = Some(if reverse { format!("-{id}") } else { id.to_string() });
        });
        let (order, arrow) = if table.descending { ("descending", DOWN) } else { ("ascending", UP) };
        html! {
            <div role="columnheader" class={(column.kind == ColumnKind::Name).then_some("left")} aria-sort={is_sorted.then_some(order)}>
                <button type="button" title={column.help.to_string()} {onclick}>
                    {&*column.title}
                    if is_sorted { {icon(arrow)} }
                </button>
            </div>
        }
    };
    html! { <div class="head" role="row" aria-rowindex="1">{for columns.iter().map(heading)}</div> }
}

fn table_row(
    session: &Session,
    table: &Table,
    columns: &[Fitted],
    (at, row): (usize, &Row),
    cursor: &UseStateHandle<Option<usize>>,
) -> Html {
    let (target, fold, setter) = (row.target.clone(), row.fold.clone(), cursor.setter());
    let is_selected = row.target.is_some() && row.target == session.view.selection();
    // Deep in a tree, the indentation that all rows in sight share would push their names out of the pane.
    let shared_depth = table.rows.iter().map(|row| row.depth).min().unwrap_or(0);
    let twisty = is_tree(table).then(|| {
        html! {
            <span class="twisty" style={format!("--depth:{}", row.depth - shared_depth)}>
                {row.fold.as_ref().map(|fold| icon(if fold.open { DOWN } else { RIGHT }))}
            </span>
        }
    });
    let onclick = session.on(move |view, event: MouseEvent| {
        setter.set(Some(at));
        match (target.clone(), fold.clone()) {
            (target, Some(fold)) if target.is_none() || closest(&event, ".twisty").is_some() => {
                view.toggle_row(fold.id)
            }
            // The first click of two has entered the folder, and the second would hit a row of the new list.
            (Some(Target::Folder(_)), _) if event.detail() > 1 => {}
            (Some(target), _) if event.detail() > 1 => view.activate(target),
            (target, _) => view.select(target),
        }
    });
    let cell = |&Fitted { at, detail_width, .. }: &Fitted| match (table.columns[at].kind, &row.cells[at]) {
        (ColumnKind::Name, cell) => {
            html! { <div role="gridcell" class="left">{twisty.clone()}{name_cell(cell, &row.badges)}</div> }
        }
        (_, cell) if detail_width == 0.0 && !cell.detail.is_empty() => {
            html! { <div role="gridcell" class="terse" title={cell.detail.clone()}>{figure_cell(cell)}</div> }
        }
        (_, cell) => {
            html! { <div role="gridcell" style={format!("--detail:{detail_width:.0}px")}>{figure_cell(cell)}</div> }
        }
    };
    html! {
        <div key={at} id={format!("row-{at}")} role="row" class={(**cursor == Some(at)).then_some("cursor")}
            aria-rowindex={(at + 2).to_string()} aria-selected={is_selected.to_string()}
            aria-level={twisty.as_ref().map(|_| (row.depth + 1).to_string())} aria-expanded={row.fold.as_ref().map(|fold| fold.open.to_string())} {onclick}>
            {for columns.iter().map(cell)}
        </div>
    }
}

fn on_key(
    session: &Session,
    table: &Rc<Table>,
    scroller: &Scroller,
    cursor: &UseStateHandle<Option<usize>>,
) -> Callback<KeyboardEvent> {
    let (session, table, scroller, cursor) = (session.clone(), table.clone(), scroller.clone(), cursor.clone());
    Callback::from(move |event: KeyboardEvent| {
        if has_modifier(&event) || table.length == 0 || event.target() != scroller.node.get().map(Into::into) {
            return;
        }
        let row = |at: usize| table.rows.get(at.checked_sub(table.first)?);
        let moved = |by: isize| cursor.map_or(0, |at| at.saturating_add_signed(by).min(table.length - 1));
        let next = match event.key().as_str() {
            "ArrowDown" => moved(1),
            "ArrowUp" => moved(-1),
            "PageDown" => moved(scroller.page as isize),
            "PageUp" => moved(-(scroller.page as isize)),
            "Home" => 0,
            "End" => table.length - 1,
            key @ ("ArrowLeft" | "ArrowRight" | "Enter" | " ") if toggles(key, cursor.and_then(row)) => {
                event.prevent_default();
                let fold = cursor.and_then(row).and_then(|row| row.fold.clone());
                return fold.into_iter().for_each(|fold| session.edit(|view| view.toggle_row(fold.id)));
            }
            "ArrowLeft" => {
                let depth = cursor.and_then(row).map_or(0, |row| row.depth);
                let parent =
                    (table.first..cursor.unwrap_or(0)).rev().find(|&at| row(at).is_some_and(|row| row.depth < depth));
                parent.unwrap_or(moved(0))
            }
            "Enter" => {
                let target = cursor.and_then(row).and_then(|row| row.target.clone());
                return target.into_iter().for_each(|target| session.edit(|view| view.activate(target)));
            }
            _ => return,
        };
        event.prevent_default();
        cursor.set(Some(next));
        scroller.reveal(next);
        // Passing over a folder does not enter it.
        if let Some(target) =
            row(next).and_then(|row| row.target.clone()).filter(|target| !matches!(target, Target::Folder(_)))
        {
            session.edit(|view| view.select(Some(target)));
        }
    })
}

/// Whether the key opens or closes the row.
fn toggles(key: &str, row: Option<&Row>) -> bool {
    let Some(Row { fold: Some(fold), target, .. }) = row else { return false };
    match key {
        "ArrowLeft" => fold.open,
        "ArrowRight" => !fold.open,
        "Enter" => target.is_none(),
        _ => true,
    }
}
