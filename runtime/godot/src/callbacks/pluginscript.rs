//! The language as the engine sees it: the callbacks for the language, its scripts and their
//! instances.
//!
//! No callback owns what it is passed, because the engine may finish a script twice, and use an
//! instance after finishing it. A script's data is its number, and an instance's is its owner's
//! address. The *owner* is the object that a script is attached to.

use std::ffi::{CStr, c_char, c_int};
use std::ptr::{self, null};
use std::sync::OnceLock;

use prebake_lua::{Result, VariantType};

use super::lock::{self, enter, post};
use crate::ffi::sys::{self, CallError, Data, Name, Text, Texts, Value, api};
use crate::ffi::{Id, Object};
use crate::language::{Event, Language};
use crate::script::ScriptId;

/// A list of C strings that ends in a null. It is static, because the engine keeps its address.
macro_rules! words {
    ($($word:literal)*) => {{
        const WORDS: &[*const c_char] = &[$(CStr::as_ptr($word),)* null()];
        WORDS.as_ptr()
    }};
}

/// Describes the language to the engine.
pub(super) fn register() {
    let language = sys::Language {
        name: c"Lua".as_ptr(),
        kind: c"Lua".as_ptr(),
        extension: c"lua".as_ptr(),
        recognized_extensions: words!(c"lua"),
        init: start,
        finish,
        reserved_words: words!(
            c"and" c"break" c"do" c"else" c"elseif" c"end" c"false" c"for" c"function" c"goto"
            c"if" c"in" c"local" c"nil" c"not" c"or" c"repeat" c"return" c"self" c"then" c"true"
            c"until" c"while"
        ),
        comment_delimiters: words!(c"--[[ ]]" c"--"),
        string_delimiters: words!(c"\" \"" c"' '" c"[[ ]]"),
        has_named_classes: false,
        supports_builtin_mode: false,
        get_template,
        validate,
        find_function,
        make_function,
        completion_and_indenting: [None; 2],
        add_global_constant,
        debugging_and_profiling: [None; 16],
        script_init,
        script_finish,
        instance: sys::Instance {
            init: attach,
            finish: detach,
            set,
            get,
            call,
            notification,
            rpc_modes: [None; 2],
            refcount_incremented,
            refcount_decremented,
        },
    };
    // SAFETY: the engine copies the description, whose strings are constants.
    unsafe { (api().register_language)(&language) }
}

/// Whether an instance of a script counts as a holder of its own owner, which could then never be
/// freed.
static OWNERS_ARE_HELD: OnceLock<bool> = OnceLock::new();

/// Finds out [`OWNERS_ARE_HELD`], which differs between versions of the engine.
///
/// An instance keeps its owner in a variant that was made from a bare pointer, and so does a
/// connection its `source`. If the list of a probe's connections keeps the probe alive, such a
/// variant counts as a holder.
fn owners_are_held() -> Result<bool> {
    let value = Object::create("Reference")?;
    let Some(probe) = Object::from_value(&value) else {
        return Ok(false);
    };
    probe.call(
        "connect",
        &[
            "script_changed".into(),
            probe.to_value()?,
            "get_class".into(),
        ],
    )?;
    let _connections = probe.call("get_signal_connection_list", &["script_changed".into()])?;
    drop(value);
    Ok(probe.is_alive())
}

extern "C" fn start() -> Data {
    lock::replace(|| {
        let are_held = owners_are_held()?;
        OWNERS_ARE_HELD.get_or_init(|| are_held);
        Language::start().map(Some)
    });
    ptr::null_mut()
}

/// The language lets go of its objects while it can still get their callbacks, and is then dropped.
extern "C" fn finish(_: Data) {
    enter(|language| {
        language.finish();
        Ok(Some(()))
    });
    lock::replace(|| Ok(None));
}

extern "C" fn add_global_constant(_: Data, name: &Text, value: &Value) {
    enter(|language| language.add_global(&name.to_string(), value).map(Some));
}

/// The answer for the editor, which is empty if the callback has failed.
fn text(text: Option<String>) -> Text {
    text.unwrap_or_default().as_str().into()
}

extern "C" fn get_template(_: Data, class: &Text, base: &Text) -> Text {
    text(enter(|language| {
        language
            .editor()
            .template(&class.to_string(), &base.to_string())
            .map(Some)
    }))
}

/// Checks a script's syntax, and writes either its methods or its first mistake.
extern "C" fn validate(
    _: Data,
    source: &Text,
    line: &mut c_int,
    column: &mut c_int,
    message: &mut Text,
    _path: &Text,
    functions: &mut Texts,
) -> bool {
    let verdict = enter(|language| language.editor().validate(&source.to_string()).map(Some));
    match verdict.unwrap_or(Ok(Vec::new())) {
        Ok(outline) => {
            let outline: Vec<Value> = outline.iter().map(|entry| entry.as_str().into()).collect();
            *functions = Value::from_items(VariantType::Array, &outline).to_texts();
            true
        }
        Err(error) => {
            *line = error.line;
            *column = 1;
            *message = error.message.as_str().into();
            false
        }
    }
}

/// The line of a method, or -1.
extern "C" fn find_function(_: Data, name: &Text, source: &Text) -> c_int {
    enter(|language| {
        language
            .editor()
            .find_method(&name.to_string(), &source.to_string())
    })
    .unwrap_or(-1)
}

extern "C" fn make_function(_: Data, _class: &Text, name: &Text, parameters: &Texts) -> Text {
    let parameters = Value::from(parameters)
        .to_items()
        .iter()
        .map(Value::to_text)
        .collect();
    text(enter(|language| {
        language
            .editor()
            .make_method(&name.to_string(), parameters)
            .map(Some)
    }))
}

/// Runs a script, and gives what it declares.
unsafe extern "C" fn script_init(
    _: Data,
    path: &Text,
    source: &Text,
    error: *mut c_int,
) -> sys::Manifest {
    let manifest = enter(|language| language.load(&path.to_string(), &source.to_string()));
    let status = if manifest.is_some() {
        sys::OK
    } else {
        sys::ERR_PARSE_ERROR
    };
    // SAFETY: the engine wants it written, and has not initialised it.
    unsafe { error.write(status) };
    let manifest = manifest.unwrap_or_default();
    sys::Manifest {
        data: ptr::without_provenance_mut(manifest.id.0),
        name: manifest.name.as_str().into(),
        is_tool: manifest.is_tool,
        base: manifest.base.as_str().into(),
        member_lines: manifest.member_lines.to_dictionary(),
        methods: manifest.methods.to_array(),
        signals: manifest.signals.to_array(),
        properties: manifest.properties.to_array(),
    }
}

extern "C" fn script_finish(script: Data) {
    post(Event::Unloaded(ScriptId(script.addr())));
}

/// The owner, if its instance counts as one of its holders. [`attach`] takes that count away, so
/// that the owner can die, and [`detach`] gives it back before the engine lets go of it.
fn held_by_its_instance(owner: sys::Object) -> Option<Object> {
    Object::at(owner).filter(|owner| owner.is_reference && OWNERS_ARE_HELD.get() == Some(&true))
}

/// Makes an instance. Null tells the engine that it has failed.
unsafe extern "C" fn attach(script: Data, owner: sys::Object) -> Data {
    let attached = Object::at(owner)
        .and_then(|owner| enter(|language| language.attach(ScriptId(script.addr()), owner)));
    if attached.is_none() {
        return ptr::null_mut();
    }
    if let Some(owner) = held_by_its_instance(owner) {
        // SAFETY: the engine's instance holds it, and `detach` makes up for that.
        unsafe { owner.discount() };
    }
    owner
}

unsafe extern "C" fn detach(owner: Data) {
    if !owner.is_null() {
        // Gives back the count that `attach` took. A dying owner needs none, and cannot be held.
        std::mem::forget(held_by_its_instance(owner).and_then(Object::hold));
        // SAFETY: the owner is alive, or in its destructor.
        post(Event::Detached(unsafe { Id::of(owner) }));
    }
}

unsafe extern "C" fn set(owner: Data, name: &Text, value: &Value) -> bool {
    // SAFETY: the engine calls an instance only while its owner is alive or in its destructor.
    let owner = unsafe { Id::of(owner) };
    enter(|language| language.set(owner, &String::from(name), value)).is_some()
}

unsafe extern "C" fn get(owner: Data, name: &Text, result: &mut Value) -> bool {
    // SAFETY: the engine calls an instance only while its owner is alive or in its destructor.
    let owner = unsafe { Id::of(owner) };
    enter(|language| language.get(owner, &String::from(name)))
        .map(|value| *result = value)
        .is_some()
}

/// A call's arguments as a slice.
///
/// # Safety
/// `first` and `count` are as the engine has passed them to a running callback. Without arguments,
/// the address may be null.
#[inline]
pub(super) unsafe fn arguments(first: *const &Value, count: c_int) -> &[&Value] {
    match usize::try_from(count) {
        // SAFETY: as the caller promises.
        Ok(count @ 1..) => unsafe { std::slice::from_raw_parts(first, count) },
        _ => &[],
    }
}

/// The engine asks the script first for every method, even for those of the owner's class.
unsafe extern "C" fn call(
    owner: Data,
    name: &Name,
    first: *const &Value,
    count: c_int,
    error: *mut CallError,
) -> Value {
    // SAFETY: the engine calls an instance only while its owner is alive or in its destructor.
    let owner = unsafe { Id::of(owner) };
    // SAFETY: they are this callback's.
    let arguments = unsafe { arguments(first, count) };
    let result = lock::enter_method(name, |language| language.call(owner, name, arguments));
    let kind = if result.is_some() {
        sys::OK
    } else {
        CallError::INVALID_METHOD
    };
    let outcome = CallError {
        kind,
        ..CallError::default()
    };
    // SAFETY: the engine wants it written, and may not have initialised it.
    unsafe { error.write(outcome) };
    result.unwrap_or_default()
}

unsafe extern "C" fn notification(owner: Data, what: c_int) {
    // SAFETY: the engine calls an instance only while its owner is alive or in its destructor.
    let owner = unsafe { Id::of(owner) };
    enter(|language| {
        language.notify(owner, what);
        Ok(Some(()))
    });
}

/// The engine calls this when the count has risen to 2.
pub(super) unsafe extern "C" fn refcount_incremented(owner: Data) {
    // SAFETY: the engine calls an instance only while its owner is alive or in its destructor.
    post(Event::Shared(unsafe { Id::of(owner) }, true));
}

/// The engine calls this when the count has fallen to 1 or 0, and asks whether the owner may die.
pub(super) unsafe extern "C" fn refcount_decremented(owner: Data) -> bool {
    // SAFETY: the engine calls an instance only while its owner is alive or in its destructor.
    post(Event::Shared(unsafe { Id::of(owner) }, false));
    true
}
