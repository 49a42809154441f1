//! Connects a script's signals to Rust closures, or to prebake's events.
//!
//! The signals themselves live in Lua, in `host/signals.lua`. A closure is wrapped in a Lua
//! function and connected as a script would connect one. [`Signal`] carries its number of arguments
//! in its type, so a closure with too few or too many parameters does not compile.

use std::cell::RefCell;
use std::rc::Rc;

use mlua::{Function, Value, Variadic};
use prebake::EventWriter;

use crate::error::Result;
use crate::instance::Instance;
use crate::lua_error::into_lua;
use crate::variant::lua::{Passed, from_lua};
use crate::variant::{FromVariant, Object, Variant};

/// One instance's signal, which has `N` arguments.
#[derive(Clone, Copy, Debug)]
pub struct Signal<'a, const N: usize> {
    instance: &'a Instance,
    name: &'static str,
}

/// Names an instance's signal. The macro has checked that the script declares it.
#[must_use]
pub fn signal<'a, const N: usize>(instance: &'a Instance, name: &'static str) -> Signal<'a, N> {
    Signal { instance, name }
}

/// A closure of `N` parameters, up to 8, each of a [`FromVariant`] type. `Types` is inferred.
#[diagnostic::on_unimplemented(
    message = "this closure cannot take a signal of {N} arguments",
    note = "it has one parameter for each, with its type written out: `|amount: i64| ..`"
)]
pub trait Handler<const N: usize, Types>: 'static {
    /// What it returns.
    type Output;

    /// Converts the arguments and calls the closure. A missing argument is nil.
    #[doc(hidden)]
    fn handle(&mut self, arguments: &mut dyn Iterator<Item = Variant>) -> Result<Self::Output>;
}

/// Implements [`Handler`] for the closures of each arity.
macro_rules! handlers {
    ($($count:literal: $($ty:ident)*;)*) => {$(
        impl<Closure, Output, $($ty),*> Handler<$count, ($($ty,)*)> for Closure
        where
            Closure: FnMut($($ty),*) -> Output + 'static,
            $($ty: FromVariant,)*
        {
            type Output = Output;

            #[allow(unused_variables, reason = "one body serves every length")]
            fn handle(&mut self, arguments: &mut dyn Iterator<Item = Variant>) -> Result<Output> {
                Ok(self($($ty::from_variant(arguments.next().unwrap_or_default())?),*))
            }
        }
    )*};
}

handlers! {
    0:;
    1: A;
    2: A B;
    3: A B C;
    4: A B C D;
    5: A B C D E;
    6: A B C D E F;
    7: A B C D E F G;
    8: A B C D E F G H;
}

#[expect(
    clippy::missing_errors_doc,
    reason = "each fails only if a script has freed the instance"
)]
impl<const N: usize> Signal<'_, N> {
    /// Calls a closure each time the signal is emitted. An argument of another type is the
    /// emitter's error.
    ///
    /// A closure that owns this instance's handle keeps it alive until it is disconnected.
    pub fn connect<Types>(
        self,
        mut handler: impl Handler<N, Types, Output = ()>,
    ) -> Result<Connection> {
        self.attach(move |arguments| handler.handle(arguments))
    }

    /// Makes an event of each emission, and keeps it in `relay`.
    pub fn forward<E: 'static, Types>(
        self,
        relay: &Relay<E>,
        mut make: impl Handler<N, Types, Output = E>,
    ) -> Result<Connection> {
        // Weak, so that events do not pile up once nobody can flush them.
        let events = Rc::downgrade(&relay.0);
        self.attach(move |arguments| {
            let event = make.handle(arguments)?;
            if let Some(events) = events.upgrade() {
                events.borrow_mut().push(event);
            }
            Ok(())
        })
    }

    /// Emits it. The first error of its handlers is this call's.
    pub fn emit(self, arguments: [Variant; N]) -> Result<()> {
        let arguments: Variadic<Passed> = arguments.into_iter().map(Passed).collect();
        let Instance { table, shared, .. } = self.instance;
        shared
            .core
            .call_method("emit_signal", (table, self.name, arguments))
    }

    /// Wraps `handle` in a Lua function, and connects that.
    fn attach(
        self,
        mut handle: impl FnMut(&mut dyn Iterator<Item = Variant>) -> Result<()> + 'static,
    ) -> Result<Connection> {
        let Self { instance, name } = self;
        let core = &instance.shared.core;
        let lua = &instance.shared.lua;
        let function = lua.create_function_mut(move |lua, values: Variadic<Value>| {
            let arguments: Result<Vec<_>> = values
                .into_iter()
                .map(|value| from_lua(value, lua))
                .collect();
            arguments
                .and_then(|arguments| handle(&mut arguments.into_iter()))
                .map_err(|error| error.about(format_args!("an argument of the signal `{name}`")))
                .map_err(into_lua)
        });
        let function: Function = core.check(function)?;
        core.call_method::<()>("connect", (&instance.table, name, &function))?;
        Ok(Connection {
            source: instance.object(),
            name,
            handler: Object::new(Value::Function(function), lua),
        })
    }
}

/// A closure's connection to a signal. It lasts as long as the instance: dropping this changes
/// nothing.
#[derive(Debug)]
pub struct Connection {
    source: Object,
    name: &'static str,
    handler: Object,
}

impl Connection {
    /// Ends the connection.
    pub fn disconnect(self) {
        let arguments = [self.name.into(), self.handler.into()];
        // This fails only if the instance is freed, which has ended the connection already.
        _ = self.source.call::<Variant>("disconnect", &arguments);
    }
}

/// Keeps the events that signals have become, until a system can write them. A clone is the same
/// relay.
///
/// ```
/// # prebake_lua::include_script!(struct Player = "scripts/player.lua");
/// #[prebake::register_event]
/// struct Death(String);
///
/// let player = Player::new(&prebake_lua::Runtime::new()?)?;
/// let deaths = prebake_lua::Relay::new();
/// player.died().forward(&deaths, Death)?;
/// player.hurt(10)?;
///
/// let mut events = prebake::Events::new();
/// deaths.flush(&mut events.writer());
/// assert_eq!(events.read(&mut events.cursor()).next().unwrap().0, "wounds");
/// # Ok::<(), prebake_lua::Error>(())
/// ```
#[derive(Debug)]
pub struct Relay<E>(Rc<RefCell<Vec<E>>>);

impl<E> Relay<E> {
    /// A relay with no events.
    #[must_use]
    pub fn new() -> Self {
        Self(Rc::default())
    }

    /// Writes the events that it has kept, oldest first.
    pub fn flush(&self, writer: &mut EventWriter<'_, E>) {
        writer.write_batch(self.0.borrow_mut().drain(..));
    }
}

impl<E> Default for Relay<E> {
    fn default() -> Self {
        Self::new()
    }
}

impl<E> Clone for Relay<E> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}
