//! The structure of a C++ or Rust name: segments joined by `::`.

use super::signature::{self, STUB, is_qualifier, split_role};
use super::tokens::{Kind, Token, is_word_byte, tokens};

/// How deep `<<T as A>::B as C>::f` is unwrapped.
const MAX_NESTING: usize = 4;
/// A type that is written in brackets, such as a tuple, is folded when it has more bytes than this.
const MAX_BRACKETED: usize = 16;

#[derive(Clone, Copy, Debug)]
pub struct Segment<'a> {
    /// The identifier, operator or closure, without arguments and tags.
    pub stem: &'a str,
    /// The template or generic arguments without their brackets.
    pub arguments: Option<&'a str>,
}

#[derive(Debug, Default)]
pub struct Scoped<'a> {
    /// `virtual thunk to ` and the like, or nothing.
    pub role: &'a str,
    /// Never empty. `<a::T as b::Trait>::f` has those of `a::T::f`. Anonymous namespaces are left out.
    pub segments: Vec<Segment<'a>>,
    /// The trait that is implemented, and the number of segments that name the implementing type.
    pub implements: Option<(&'a str, usize)>,
    /// `@plt`, or nothing.
    pub stub: &'a str,
    /// The crate of a Rust `impl` block that is written apart from its type.
    home: Option<&'a str>,
}

impl<'a> Scoped<'a> {
    /// `None` for what is not written like a C++ or Rust name.
    pub fn parse(name: &'a str) -> Option<Self> {
        let (role, name) = split_role(name);
        let (name, stub) = name.split_at(name.strip_suffix(STUB).unwrap_or(name).len());
        let tokens = tokens(name)?;
        let is_scoped = tokens.iter().any(|token| token.kind == Kind::Scope);
        let first = tokens.first()?;
        let is_named = first.kind == Kind::Operator || first.kind == Kind::Word && first.text.bytes().all(is_word_byte);
        let is_prose = tokens.windows(3).any(|three| {
            three[1].kind == Kind::Space && three[0].kind != Kind::Operator && !is_qualifier(three[2].text)
        });
        let is_argument = |token: &Token| matches!(token.kind, Kind::Group(b'<') | Kind::Space) || is_tag(token);
        if is_prose || !(is_scoped || is_named && tokens[1..].iter().all(is_argument)) {
            return None;
        }
        let mut scoped = Self { role, stub, ..Self::default() };
        scoped.push_path(name, &tokens, 0);
        (!scoped.segments.is_empty()).then_some(scoped)
    }

    fn push_path(&mut self, text: &'a str, tokens: &[Token<'a>], nesting: usize) {
        for (index, part) in tokens.split(|token| token.kind == Kind::Scope).enumerate() {
            let Some(first) = part.first() else { continue };
            if first.kind == Kind::Group(b'<') && !is_closure(first.text) {
                let block = first.inside().strip_prefix("impl ");
                if index == 0 || block.is_some() {
                    if self.push_type(block.unwrap_or(first.inside()), nesting).is_none() {
                        self.segments.push(Segment { stem: first.text, arguments: None });
                    }
                    continue;
                }
                // A turbofish, `f::<T>`. C# has `<Main>b__0`, and Java `<init>`.
                if let (Some(generic), [_]) = (self.segments.last_mut(), part)
                    && !matches!(first.text, "<init>" | "<clinit>")
                {
                    generic.arguments = Some(first.inside());
                    continue;
                }
            }
            if matches!(first.text, "(anonymous namespace)" | "`anonymous namespace'" | "{anonymous}") {
                continue;
            }
            // MSVC quotes the signature of an enclosing function, and then numbers the block.
            if first.kind == Kind::Group(b'`') && nesting < MAX_NESTING {
                if let Some((function, _)) = signature::split(first.inside()) {
                    self.push_path(function, &super::tokens::tokens(function).unwrap_or_default(), nesting + 1);
                    continue;
                }
                if first.inside().parse::<u32>().is_ok() {
                    continue;
                }
            }
            let stem_length = part[1..].iter().take_while(|token| continues_stem(first, token)).count();
            let arguments = part[1 + stem_length..].iter().find(|token| token.kind == Kind::Group(b'<'));
            let stem = text[first.start..part[stem_length].end()].trim_end();
            self.segments.push(Segment { stem, arguments: arguments.map(Token::inside) });
        }
    }

    /// Reads Rust's `T`, `T as Trait` or `Trait for T`, which replaces the path so far.
    fn push_type(&mut self, text: &'a str, nesting: usize) -> Option<()> {
        let all = tokens(text).filter(|_| nesting < MAX_NESTING)?;
        let keyword = all.windows(3).position(|three| {
            three[0].kind == Kind::Space && matches!(three[1].text, "as" | "for") && three[2].kind == Kind::Space
        });
        let (own, implemented) = match keyword {
            Some(at) if all[at + 1].text == "as" => (&all[..at], Some(&text[all[at + 2].end()..])),
            Some(at) => (&all[at + 3..], Some(&text[..all[at].start])),
            None => (&all[..], None),
        };
        self.home = self.home.or(self.segments.first().map(|segment| segment.stem));
        self.segments.clear();
        self.push_path(text, own, nesting + 1);
        self.implements = implemented.map(|name| (name, self.segments.len()));
        Some(())
    }

    /// The indices of the segments that a short name shows: the last two, and any closures within them.
    pub fn shown(&self) -> std::ops::Range<usize> {
        let end = self.named_length();
        let function = self.segments[..end].iter().rposition(|segment| !segment.is_anonymous()).unwrap_or(0);
        // The method of a closure or lambda is known by the function around that.
        let owner = self.segments[..function].iter().rposition(|segment| !segment.is_anonymous()).unwrap_or(0);
        owner..end
    }

    /// The number of segments, not counting a lambda's `operator()`.
    fn named_length(&self) -> usize {
        self.segments.len() - usize::from(self.is_lambda_call(self.segments.len() - 1))
    }

    pub fn is_lambda_call(&self, index: usize) -> bool {
        index > 0 && self.segments[index].stem == "operator()" && is_closure(self.segments[index - 1].stem)
    }

    pub fn short(&self) -> String {
        let shown = self.shown().filter(|&index| !self.is_lambda_call(index));
        let segments: Vec<String> = shown.map(|index| self.segments[index].folded()).collect();
        [self.role, &segments.join("::"), self.stub].concat()
    }

    pub fn package(&self) -> Option<&'a str> {
        // A type without a path, such as `u8` or `[T]`, belongs to no crate, but the trait does.
        let outermost = match (self.home, self.implements) {
            (Some(home), _) => home,
            (None, Some((implemented, 0 | 1))) => implemented.split_once("::")?.0,
            _ => self.segments.first().filter(|_| self.has_scope())?.stem,
        };
        outermost.rsplit([' ', '&', '*']).next().filter(|word| !word.is_empty() && word.bytes().all(is_word_byte))
    }

    fn has_scope(&self) -> bool {
        self.segments.get(1).is_some_and(|second| !second.is_anonymous())
    }
}

/// `[abi:cxx11]`.
fn is_tag(token: &Token) -> bool {
    token.text.starts_with("[abi:")
}

/// Rust's types may have several words (`&mut [T]`, `dyn Trait`), and its shims a suffix in braces.
fn continues_stem(first: &Token, token: &Token) -> bool {
    match token.kind {
        Kind::Group(b'[' | b'(') => first.text.starts_with(['&', '*']),
        Kind::Group(open) => open == b'{',
        _ => true,
    }
}

/// Whether the stem is a closure or lambda, as rustc, GCC, Clang or MSVC and their demanglers write one.
pub fn is_closure(stem: &str) -> bool {
    let marks = ["{{closure}}", "{closure", "{async_", "{lambda", "'lambda", "<lambda_", "<lambda(", "$_"];
    marks.iter().any(|mark| stem.starts_with(mark))
}

impl Segment<'_> {
    fn is_anonymous(&self) -> bool {
        is_closure(self.stem) || self.stem.starts_with('{')
    }

    /// The stem, without a lambda's parameters and with any long type in it folded.
    pub fn label(&self) -> String {
        let stem = self.stem;
        if let Some((_, number)) = stem.strip_prefix("{lambda").and_then(|rest| rest.rsplit_once('#')) {
            return format!("{{lambda#{number}");
        }
        if let Some(target) = stem.strip_prefix("operator ").filter(|target| target.len() > MAX_BRACKETED) {
            return format!("operator {}", fold_groups(target, |_| Some("…")));
        }
        if stem.len() > MAX_BRACKETED && stem.starts_with(['(', '[', '&', '*']) {
            return fold_groups(stem, |_| Some("…"));
        }
        stem.to_owned()
    }

    pub fn folded(&self) -> String {
        self.label() + if self.arguments.is_some() { "<…>" } else { "" }
    }
}

/// Replaces what is inside each outermost pair of brackets, or with `None` drops it and the brackets too.
pub fn fold_groups(text: &str, replace: fn(&Token) -> Option<&'static str>) -> String {
    let Some(tokens) = tokens(text) else { return text.to_owned() };
    let mut folded = String::new();
    for token in tokens {
        if !matches!(token.kind, Kind::Group(_)) {
            folded.push_str(token.text);
        } else if let Some(inside) = replace(&token) {
            folded.extend([&token.text[..1], inside, &token.text[token.text.len() - 1..]]);
        }
    }
    folded
}
