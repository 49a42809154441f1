//! A call of one of the engine's methods with variants, and the words for its refusal.

use std::ffi::c_int;

use prebake_lua::{Error, Result};

use super::current_call::in_engine;
use super::sys::{self, CallError, Value, api};
use super::value::variant_type;

/// So many arguments need no allocation.
const INLINE: usize = 8;

/// Runs `call` with a list of `first`, if any, and then `arguments`. `method` is only for messages.
#[inline]
pub(super) fn with_arguments(
    method: &str,
    first: Option<&Value>,
    arguments: &[Value],
    call: impl FnOnce(*const &Value, c_int, &mut CallError) -> Value,
) -> Result<Value> {
    let all = || first.into_iter().chain(arguments);
    let count = arguments.len() + usize::from(first.is_some());
    let inline: [&Value; INLINE];
    let spilled: Vec<&Value>;
    let list: &[&Value] = match all().next() {
        None => &[],
        Some(filler) if count <= INLINE => {
            let mut rest = all();
            inline = std::array::from_fn(|_| rest.next().unwrap_or(filler));
            &inline
        }
        Some(_) => {
            spilled = all().collect();
            &spilled
        }
    };
    let count = count
        .try_into()
        .map_err(|_| Error::new("too many arguments"))?;
    let mut error = CallError::default();
    let result = in_engine(|| call(list.as_ptr(), count, &mut error));
    if error.kind == sys::OK {
        Ok(result)
    } else {
        Err(call_failure(&error, method, arguments))
    }
}

/// The methods of the value types. An object's are called through [`Object`](super::Object), which
/// checks that it is alive.
impl Value {
    pub fn has_method(&self, method: &str) -> bool {
        // SAFETY: it takes any variant.
        unsafe { (api().variant_has_method)(self, &method.into()) }
    }

    /// Calls a method, which may change the value.
    pub fn call(&mut self, method: &str, arguments: &[Value]) -> Result<Value> {
        with_arguments(method, None, arguments, |list, count, error| {
            // SAFETY: the list has so many variants, and the engine converts them.
            unsafe { (api().variant_call)(self, &method.into(), list, count, error) }
        })
    }

    /// Whether two arrays have the same items, or two other values are the same.
    pub fn is_same(&self, other: &Self) -> bool {
        // SAFETY: it takes any variants.
        unsafe { (api().variant_hash_compare)(self, other) }
    }
}

/// Words the engine's reason for refusing a call.
#[cold]
fn call_failure(error: &CallError, method: &str, arguments: &[Value]) -> Error {
    let CallError {
        kind,
        argument,
        expected,
    } = *error;
    Error::new(match kind {
        CallError::INVALID_METHOD => format!("this object has no method `{method}`"),
        CallError::INVALID_ARGUMENT => {
            let expected = variant_type(expected).name();
            let given = usize::try_from(argument)
                .ok()
                .and_then(|at| arguments.get(at));
            let found = given.map_or("nil", |value| value.ty().name());
            let problem = if expected == found {
                "this object is of another class".to_owned()
            } else {
                format!("expected {expected}, found {found}")
            };
            format!("argument {} of `{method}`: {problem}", argument + 1)
        }
        CallError::TOO_MANY_ARGUMENTS => {
            format!("too many arguments for `{method}`, which takes {argument}")
        }
        CallError::TOO_FEW_ARGUMENTS => {
            format!("too few arguments for `{method}`, which takes {argument}")
        }
        _ => format!("the engine could not call `{method}`"),
    })
}
