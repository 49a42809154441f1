//! Class scripts, from the macro through to a running instance. CI runs these on each Lua.

mod declaring;
mod errors;
mod files;
mod hosts;
mod manifests;
mod methods;
mod signals;
mod values;

use std::cell::RefCell;
use std::rc::Rc;

use prebake_lua::{Instance, Level, Manifest, PlainHost, Runtime, Variant};

macro_rules! scripts {
    ($($name:ident = $path:literal,)*) => {
        $(prebake_lua::include_script!(struct $name = $path);)*

        /// Shows `look` each script's manifest, and an instance of it.
        fn each_script(lua: &Runtime, mut look: impl FnMut(&Manifest<'_>, &Instance)) {
            $(look(&$name::MANIFEST, $name::new(lua).unwrap().instance());)*
        }
    };
}

scripts! {
    Bare = "tests/classes/scripts/bare.lua",
    Counts = "tests/classes/scripts/counts.lua",
    Door = "tests/classes/scripts/door.lua",
    Faulty = "tests/classes/scripts/faulty.lua",
    Forms = "tests/classes/scripts/forms.lua",
    Hooks = "tests/classes/scripts/hooks.lua",
    Lamp = "tests/classes/scripts/lamp.lua",
    Player = "scripts/player.lua",
    Typed = "tests/classes/scripts/typed.lua",
}

/// What a test has seen, in order.
type Seen<T> = Rc<RefCell<Vec<T>>>;

/// A runtime on `host`, and its log.
fn logged(host: PlainHost) -> (Runtime, Seen<(Level, String)>) {
    let log = Seen::default();
    let lines = log.clone();
    let host = host.logger(move |level, text| lines.borrow_mut().push((level, text.to_owned())));
    (Runtime::with_host(host).unwrap(), log)
}

/// A runtime on `host`, which prints nothing.
fn runtime_on(host: PlainHost) -> Runtime {
    logged(host).0
}

fn runtime() -> Runtime {
    runtime_on(PlainHost::new())
}

/// The first result of some code, which must not fail.
#[track_caller]
fn run(lua: &Runtime, code: &str) -> Variant {
    prebake_lua::__private::run(lua, code).unwrap_or_else(|error| panic!("{code}: {error}"))
}

/// Each of these pieces of code must give `true`.
#[track_caller]
fn assert_claims_in(lua: &Runtime, claims: &[&str]) {
    for claim in claims {
        assert_eq!(run(lua, claim), true.into(), "{claim}");
    }
}

/// The message that some code fails with.
#[track_caller]
fn failure(lua: &Runtime, code: &str) -> String {
    prebake_lua::__private::run(lua, code)
        .expect_err(code)
        .message()
        .to_owned()
}
