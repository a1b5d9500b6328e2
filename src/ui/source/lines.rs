//! The markup of one line of source, and of the facts about the selected one.

use yew::prelude::*;

use crate::display::syntax::Token;
use crate::display::{Cell, Tone};
use crate::model::Target;
use crate::query::{LineFacts, LineState, Outcome, Source, SourceLine};
use crate::ui::session::Session;

/// More branches than this are shown as a count.
const MARKS_IN_GUTTER: usize = 6;

/// The gutter's columns, in characters. They only ever grow, so that the code holds still.
#[derive(Default)]
pub struct Widths {
    number: usize,
    hits: usize,
    marks: usize,
    change: usize,
}

impl Widths {
    pub fn fit(&mut self, source: &Source) {
        self.number = source.length.to_string().len();
        for line in &source.lines {
            self.change = self.change.max(line.change.as_ref().map_or(0, |mark| mark.text.len() + 1));
            self.hits = self.hits.max(line.hits.len() + 1);
            self.marks = self.marks.max(line.outcomes.len().min(MARKS_IN_GUTTER));
        }
    }

    pub fn style(&self) -> String {
        format!("--number:{}ch;--hits:{}ch;--marks:{}ch;--change:{}ch", self.number, self.hits, self.marks, self.change)
    }
}

fn mark(outcome: &Outcome) -> Html {
    let (class, sign) = if outcome.reached { ("reached", "+") } else { ("unreached", "\u{2212}") };
    html! { <span {class} title={outcome.text.clone()}>{sign}</span> }
}

fn change(mark: Option<&Cell>) -> Html {
    let class = mark.and_then(|mark| match mark.tone {
        Tone::Low => Some("unreached"),
        Tone::High => Some("reached"),
        _ => None,
    });
    html! {
        <span role="cell" class="change" title={mark.map(|mark| mark.full.clone())}>
            <span {class}>{mark.map_or("", |mark| &mark.text)}</span>
        </span>
    }
}

fn cost(what: &str, cell: Option<&Cell>) -> Html {
    let style = cell.and_then(|cell| cell.bar).map(|share| format!("--heat:{:.0}%", share.sqrt() * 60.0));
    html! { <span role="cell" class="share" {style} title={cell.map(|cell| format!("{what}: {}", cell.full))}>{cell.map_or("", |cell| &cell.text)}</span> }
}

pub fn line(line: &SourceLine, has_costs: bool, is_selected: bool, on_select: &Callback<Option<u32>>) -> Html {
    let state = match line.state {
        LineState::Missed => Some("missed"),
        LineState::Partial => Some("partial"),
        LineState::Hit | LineState::Unknown => None,
    };
    let piece = |(token, text): &(Token, String)| {
        let class = match token {
            Token::Plain => return html! { {text} },
            Token::Comment => "comment",
            Token::Text => "text",
            Token::Number => "number",
            Token::Keyword => "keyword",
        };
        html! { <span {class}>{text}</span> }
    };
    let (number, reached) = (line.number, line.outcomes.iter().filter(|outcome| outcome.reached).count());
    html! {
        <div key={number} id={format!("line-{number}")} role="row" aria-rowindex={number.to_string()}
            class={classes!("line", state, is_selected.then_some("selected"))} onclick={on_select.reform(move |_| Some(number))}>
            <span role="rowheader" class="line-number">{number}</span>
            if has_costs {
                for (at, what) in ["Self", "Total"].into_iter().enumerate() {
                    {cost(what, line.costs.as_ref().map(|costs| &costs[at]))}
                }
            }
            <span role="cell" class="hits" title="Test hits">{&line.hits}</span>
            {change(line.change.as_ref())}
            <span role="cell" class="marks">
                if line.outcomes.len() <= MARKS_IN_GUTTER {
                    {for line.outcomes.iter().map(mark)}
                } else {
                    <span class={if reached == line.outcomes.len() { "reached" } else { "unreached" }}>{reached}{"/"}{line.outcomes.len()}</span>
                }
            </span>
            <code role="cell">{for line.code.iter().map(piece)}</code>
        </div>
    }
}

pub fn facts(session: &Session, facts: &LineFacts) -> Html {
    let call = |(target, text): &(Option<Target>, String)| {
        let target = target.clone();
        html! { <li><button type="button" onclick={session.on(move |view, _| view.select(target.clone()))}>{"\u{2192} "}{text}</button></li> }
    };
    html! {
        <ul class="line-facts" tabindex="0" aria-label="About the selected line" aria-live="polite">
            <li><b>{&facts.title}</b></li>
            {for facts.calls.iter().map(call)}
            if !facts.tests.is_empty() { <li>{"Tests: "}{facts.tests.join(", ")}</li> }
            for outcome in &facts.outcomes {
                <li>{mark(outcome)}{" "}{&outcome.text}</li>
            }
        </ul>
    }
}
