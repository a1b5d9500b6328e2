use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

pub fn seeded() -> ProptestConfig {
    ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 1000, failure_persistence: None, ..Default::default() }
}

/// The rows of a table whose cells are separated by ` | `.
pub fn rows(table: &str) -> impl Iterator<Item = Vec<&str>> {
    table.trim().lines().map(|line| line.trim().split(" | ").collect())
}

#[test]
fn symbols_give_name_and_short_name() {
    let table = "
        _ZN2ns4RingIiE4pushERKi | ns::Ring<int>::push | Ring<…>::push
        __ZN2ns1fEi | ns::f | ns::f
        index.cpp:_ZL4trimv | trim | trim
        _ZN2ns1fEi.isra.0.cold | ns::f | ns::f
        _Z1fIiEvT_.part.0 | f<int> | f<…>
        _Znwm@plt | operator new@plt | operator new@plt
        _ZNSo3putEc@@GLIBCXX_3.4 | std::ostream::put | ostream::put
        memcpy@@GLIBC_2.14 | memcpy@@GLIBC_2.14 | memcpy
        _ZN12_GLOBAL__N_13mixEj | (anonymous namespace)::mix | mix
        _ZN1A4nameB5cxx11Ev | A::name[abi:cxx11] | A::name
        _ZNK1AclEi | A::operator() | A::operator()
        _ZNK1AcvPKcEv | A::operator char const* | A::operator char const*
        _ZNKR1AIiE1fEv | A<int>::f | A<…>::f
        _ZN1AILm2EJEE1fEv | A<2ul>::f | A<…>::f
        _RNvCs1234_4demo4main.llvm.12.cold | demo::main | demo::main
        <a::f::{closure#1} as b::FnOnce<()>>::call | <a::f::{closure#1} as b::FnOnce<()>>::call | f::{closure#1}::call
        `int f(void)'::`1'::<lambda_1>::operator() | `int f(void)'::`1'::<lambda_1>::operator() | f::<lambda_1>
        _ZZ1fiENKUliE_clEi | f(int)::{lambda(int)#1}::operator() | f::{lambda#1}
        _ZThn8_N1A1fEv | non-virtual thunk to A::f | non-virtual thunk to A::f
        ?push@?$Ring@H@ns@@QEAAXAEBH@Z | ns::Ring<int>::push | Ring<…>::push
        ?f@?A0x12ab34cd@@YAPEADH@Z | `anonymous namespace'::f | f
        _ZN4demo5parse4next17h0123456789abcdefE | demo::parse::next | parse::next
        _ZN4demo4main17h0123456789abcdefE.llvm.123 | demo::main | demo::main
        _RNCNvCs1234_4demo4main0B3_ | demo::main::{closure#0} | demo::main::{closure#0}
        demo[3c1c0a9b8d7e6f50]::main | demo::main | demo::main
        _$LT$a..T$u20$as$u20$b..Tr$GT$::f::h0123456789abcdef | <a::T as b::Tr>::f | T::f
        a::T::f::{{closure}}::h0123456789abcdef | a::T::f::{{closure}} | T::f::{{closure}}
        core::ptr::drop_in_place::<fn(u8) -> a::T> | core::ptr::drop_in_place::<fn(u8) -> a::T> | ptr::drop_in_place<…>
        std::ostream& a::operator<< <int>(std::ostream&, int) | a::operator<< <int> | a::operator<<<…>
        bool operator<(A const&, A const&) | operator< | operator<
        a::P<int>::operator->() const & | a::P<int>::operator-> | P<…>::operator->
        char *a::f(int) [clone .cold] | a::f | a::f
        void (*a::f(int))(char) | a::f | a::f
        a::B::f() const::Local::g(int) | a::B::f() const::Local::g | Local::g
        auto f(int)::{lambda(a::B)#2}::operator()(a::B) const | f(int)::{lambda(a::B)#2}::operator() | f::{lambda#2}
        void org.x.Y.m(java.lang.String) | org.x.Y.m | Y.m
        org/x/Y.m(I)V | org/x/Y.m | Y.m
        System.Collections.List<int>.Add(int) | System.Collections.List<int>.Add | List<…>.Add";
    for row in rows(table) {
        let name = describe(row[0]);
        assert_eq!([name.name.as_str(), &name.short], row[1..], "{}", row[0]);
    }
}

#[test]
fn signatures_are_complete() {
    let table = "
        _ZNK2ns4RingIiE4peekERKi | ns::Ring<int>::peek(int const&) const
        _Z1fIiEvT_.cold | void f<int>(int) [clone .cold]
        _ZN4demo4main17h0123456789abcdefE | demo::main::h0123456789abcdef
        ?f@ns@@YAHHD@Z | int ns::f(int, char)";
    for row in rows(table) {
        assert_eq!(describe(row[0]).signature, row[1]);
    }
}

#[test]
fn other_languages_are_unharmed() {
    let shortened = "
        example.com/a/stats.(*Histogram).Add | stats.(*Histogram).Add
        example.com/a/s.Map[go.shape.struct { a/b.C }].func1 | s.Map[…].func1
        main.(*Ring[go.shape.int]).Push | main.(*Ring[…]).Push
        org/x/Y:.m | Y.m
        Lorg/x/Y;.<init> | Y.<init>";
    for row in rows(shortened) {
        assert_eq!(describe(row[0]), Name { signature: row[0].into(), name: row[0].into(), short: row[1].into() });
    }
    let whole = r#"
        (if ...) | expr->string | body of "/a/b.rkt" | string<? | hash-ref! | call/cc | ??? | <= | for/list:12
        <listcomp> | <built-in method builtins.len> | dumps (json/x.py:183) | A.<locals>.f | f(a.py:3)
        (garbage collector) | get size | RegExp: a(b) | [unknown] | (below main) | -[View draw:] | _Zebra | _Run"#;
    for symbol in rows(whole).flatten() {
        assert_eq!(describe(symbol), Name { signature: symbol.into(), name: symbol.into(), short: symbol.into() });
    }
}

#[test]
fn spellings_share_a_key_and_functions_do_not() {
    let table = "
        a::T::f | <a::T>::f | <a::T<u8>>::f::<i8> | a::T<U>::f | m::<impl a::T>::f | a::T::f::h0123456789abcdef
        <a::T as b::Debug>::fmt | <a::T<u8> as b::Debug>::fmt | m::<impl b::Debug for a::T<U>>::fmt
        <a::T as b::Display>::fmt
        core::slice::<impl [T]>::sort | <[u8]>::sort
        a::f::{{closure}} | a::f::{closure#1} | a::f(int)::{lambda(int)#1}::operator() | a::f()::$_0::operator()
        a::f | a::(anonymous namespace)::f | a::f[abi:cxx11] | a::f<int> | a::f [clone .cold]
        mix | (anonymous namespace)::mix | mix.isra.0 | mix.part.1.cold | mix@@LIB_1.0 | a.c:mix
        mix@plt
        A::operator< | A::operator< <int> | A::operator<<int>
        A::operator<< | A::operator<< <int>
        org.x.Y.m | org/x/Y.m | org/x/Y:.m | Lorg/x/Y;.m | Lorg/x/Y;::m
        a.com/s.(*R).Push | a.com/s.(*R[go.shape.int]).Push | a.com/s.(*R[...]).Push
        string<?
        string>?";
    let mut keys = std::collections::HashSet::new();
    for row in rows(table) {
        row.iter().for_each(|name| assert_eq!(match_key(name), match_key(row[0]), "{name}"));
        assert!(keys.insert(match_key(row[0])), "{}", row[0]);
    }
}

#[test]
fn names_have_a_last_segment_and_a_package() {
    let table = "
        ns::Ring<a::B>::push<int> | push | ns
        <&mut a::T as b::Tr>::f | f | a
        <u8 as core::fmt::Debug>::fmt | fmt | core
        core::slice::<impl [T]>::sort | sort | core
        (anonymous namespace)::mix | mix | -
        example.com/a/stats.(*Histogram).Add | Add | example.com/a/stats
        net/http.Get | Get | net/http
        main.T.M.func1 | func1 | main
        org.x.Y.m | m | org.x
        Lorg/x/Y;.m | m | org/x
        body of \"/a/b.rkt\" | body of \"/a/b.rkt\" | -";
    for row in rows(table) {
        assert_eq!([last_segment(row[0]), package(row[0]).unwrap_or("-")], row[1..]);
    }
}

fn labels(symbols: &[&str]) -> Vec<String> {
    let names: Vec<Name> = symbols.iter().map(|symbol| describe(symbol)).collect();
    distinguish(&names.iter().collect::<Vec<_>>())
}

#[test]
fn collisions_restore_what_differs() {
    let table = "
        a::B::f(int) | a::B::f(int) | B::f | B::f
        x::a::B::f() | y::a::B::f() | x::…::B::f | y::…::B::f
        R<int>::f(int) | R<char>::f(char) | R<int>::f | R<char>::f
        R<std::vector<long>, n::One, 3>::f() | R<std::vector<long>, n::Two, 3>::f() | R<…One…>::f | R<…Two…>::f
        f(int) | f() | f(int) | f()
        A::f() | A::f() const | A::f | A::f [const]
        <a::T as b::Debug>::fmt | <a::T as b::Display>::fmt | <T as Debug>::fmt | <T as Display>::fmt
        a::f::h0123456789abcdef | a::f::hfedcba9876543210 | a::f [h0123] | a::f [hfedc]
        math/rand.Int | crypto/rand.Int | math/rand.Int | crypto/rand.Int";
    for row in rows(table) {
        assert_eq!(labels(&row[..2]), row[2..]);
    }
}

#[test]
fn enormous_expansions_stay_mangled() {
    let doubling: String = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ".chars().map(|n| format!("S_IS{n}_S{n}_E")).collect();
    let symbols = [
        format!("_Z1fI1AIiiE{doubling}Evv").replace("S_I", "S0_I"),
        format!("_Z1fI{}iEvv", "P".repeat(50_000)),
        format!("?f@@YAX{}H{}@Z", "V?$A@".repeat(40), "@V1@V1@V1@@".repeat(40)),
        format!("?f@@YAX{}H@Z", "PEA".repeat(50_000)),
        format!("{}T{}", "<".repeat(20_000), " as A>::f".repeat(20_000)),
    ];
    for symbol in symbols {
        assert!(describe(&symbol).signature == symbol, "{}", &symbol[..40]);
    }
}

/// Text made of the pieces that the parsers look for.
fn soup() -> impl Strategy<Value = String> {
    let piece = r"::|[<>()\[\]{}`' .;:/*&@,é-]|operator| as |impl | for |const|a|B|\{lambda|\$LT\$|\(\)";
    let mangled = r"_ZN?[1-3a-cIESKLT_]{1,12}|_R[NvCIMXs_1-3a]{1,12}|\?[?$@0-3aAEHPQVXYZ_]{1,20}";
    prop_oneof![proptest::string::string_regex(&format!("({piece}){{0,10}}")).unwrap(), mangled]
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn the_fast_path_agrees_with_the_demangler(
        parts in prop::collection::vec("[a-z_][a-zA-Z0-9_]{0,11}|_GLOBAL__N_1", 0..4),
        last in "[a-zA-Z][a-z0-9]{0,11}",
        start in "_ZNK?",
        end in "(C1|C2|D0|D2)?E(v|i|PKc)(\\.cold)?",
    ) {
        let path: String = parts.iter().chain([&last]).map(|part| format!("{}{part}", part.len())).collect();
        let symbol = format!("{start}2ns{path}{end}");
        let full = demangle::signature(&symbol).unwrap();
        prop_assert_eq!(plain::itanium_name(&symbol), Some(signature::name(&full).into_owned()));
    }

    #[test]
    fn any_text_has_a_name(symbol in soup()) {
        let name = describe(&symbol);
        prop_assert_eq!(name.name.is_empty(), symbol.is_empty());
        prop_assert!(name.name.contains(last_segment(&name.name)));
        prop_assert!(name.name.contains(package(&name.name).unwrap_or_default()));
        prop_assert!(match_key(&name.name).len() <= 8 * name.name.len());
    }

    #[test]
    fn labels_differ_where_signatures_do(
        symbols in prop::collection::vec(r"([ab]::){0,2}R(<[ab](<[ab]>)?(, [ab]\*?)?>)?::f(\([ab]?\)( const)?)?", 0..12),
        others in prop::collection::vec(soup(), 0..4),
    ) {
        let symbols: Vec<&str> = symbols.iter().chain(&others).map(String::as_str).collect();
        let labelled: Vec<_> = symbols.iter().map(|symbol| describe(symbol).signature).zip(labels(&symbols)).collect();
        for (a, b) in labelled.iter().flat_map(|a| labelled.iter().map(move |b| (a, b))) {
            prop_assert!(a.0 == b.0 || a.1 != b.1, "{a:?} {b:?}");
        }
    }
}
