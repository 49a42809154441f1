//! Calling a Lua method through a typed handle, and through mlua itself.
//!
//! mlua is measured both at its fastest, with the function looked up once, and as it is usually
//! called, by the method's name.

use std::hint::black_box;

use mlua::{Function, Lua, ObjectLike, Table};
use prebake_lua::Runtime;

use crate::Result;
use crate::stats::{Samples, verdict};

prebake_lua::include_script!(struct Counter = "assets/counter.lua");

const CALLS: u32 = 20_000;
const ROUNDS: u32 = 201;

/// Makes the calls of one round, and gives the last result.
fn repeat<E>(
    mut add: impl FnMut(f64) -> std::result::Result<f64, E>,
) -> std::result::Result<f64, E> {
    (0..CALLS).try_fold(0.0, |_, _| add(black_box(0.5)))
}

/// An instance of the same script, as one makes it with mlua alone.
fn by_hand(lua: &Lua) -> mlua::Result<Table> {
    let class: Table = lua.load(include_str!("../assets/counter.lua")).eval()?;
    lua.load("return setmetatable({ total = 0.0 }, { __index = ... })")
        .call(class)
}

pub fn compare() -> Result {
    let counter = Counter::new(&Runtime::new()?)?;
    let lua = Lua::new();
    let first = by_hand(&lua)?;
    let second = by_hand(&lua)?;
    let add: Function = first.get("add")?;
    let mut cached = Samples::default();
    let mut typed = Samples::default();
    let mut named = Samples::default();
    for round in 1..=ROUNDS {
        let totals = [
            cached.time(|| repeat(|amount| add.call((&first, amount))))?,
            typed.time(|| repeat(|amount| counter.add(amount)))?,
            named.time(|| repeat(|amount| second.call_method("add", amount)))?,
        ];
        assert_eq!(totals, [f64::from(round * CALLS) / 2.0; 3]);
    }

    println!(
        "Calling a Lua method\n\n{:<24}{:>12}{:>12}",
        "", "ns per call", "x cached"
    );
    for (name, samples) in [
        ("mlua, cached", &cached),
        ("typed handle", &typed),
        ("mlua, by name", &named),
    ] {
        println!(
            "{name:<24}{:>12.1}{:>12.3}",
            samples.nanoseconds_each(CALLS),
            samples.ratio_to(&cached)
        );
    }
    let ratio = typed.ratio_to(&cached);
    let speedup = named.ratio_to(&typed);
    println!(
        "\na typed call takes {ratio:.3} times a cached one (at most 1.2: {})",
        verdict(ratio <= 1.2)
    );
    println!(
        "and is {speedup:.2} times faster than one by name (at least 2: {})\n",
        verdict(speedup >= 2.0)
    );
    Ok(())
}
