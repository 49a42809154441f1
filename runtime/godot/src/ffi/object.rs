//! The engine's objects, as handles that are safe to keep.
//!
//! The engine may free an object at any time, and reuse its address. An [`Object`] has the address
//! and the instance id, and checks both before each use. Only a `Reference` is counted, and a
//! [`Hold`] keeps one alive.

use std::ffi::CStr;
use std::mem::MaybeUninit;
use std::ptr;
use std::sync::LazyLock;

use prebake_lua::{Error, Result};

use super::call::with_arguments;
use super::current_call::in_engine;
use super::sys::{self, CallError, MethodBind, Value, api};
use super::value::c_string;

/// An object's instance id, which no other object ever has.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Id(pub u64);

/// The methods that every use of an object needs, looked up once.
struct Binds {
    call: MethodBind,
    get_instance_id: MethodBind,
    get_script: MethodBind,
    reference: MethodBind,
    unreference: MethodBind,
    /// The tag of the class `Reference`, for a cast.
    reference_class: sys::Data,
}

// SAFETY: they are constant, and the engine itself uses them on any thread.
unsafe impl Send for Binds {}
// SAFETY: nothing ever writes through them.
unsafe impl Sync for Binds {}

fn method(class: &CStr, name: &CStr) -> MethodBind {
    // SAFETY: it only looks up two C strings.
    unsafe { (api().method_bind_get_method)(class.as_ptr(), name.as_ptr()) }
}

fn object_method(name: &CStr) -> MethodBind {
    method(c"Object", name)
}

static BINDS: LazyLock<Binds> = LazyLock::new(|| {
    Binds {
        call: object_method(c"call"),
        get_instance_id: object_method(c"get_instance_id"),
        get_script: object_method(c"get_script"),
        reference: method(c"Reference", c"reference"),
        unreference: method(c"Reference", c"unreference"),
        // SAFETY: it only looks up a name.
        reference_class: unsafe { (api().get_class_tag)(&"Reference".into()) },
    }
});

/// Calls a method that takes nothing, and gives an integer or a boolean.
///
/// # Safety
/// The object is alive, and of the method's class.
#[inline]
unsafe fn ptrcall(method: MethodBind, object: sys::Object) -> u64 {
    let mut answer = 0_u64;
    // SAFETY: neither kind of answer is wider.
    unsafe { (api().method_bind_ptrcall)(method, object, ptr::null(), (&raw mut answer).cast()) };
    answer
}

impl Id {
    /// # Safety
    /// The object is alive, or in its destructor.
    #[inline]
    pub unsafe fn of(object: sys::Object) -> Self {
        // SAFETY: it is an `Object`.
        Self(unsafe { ptrcall(BINDS.get_instance_id, object) })
    }
}

/// A method of one of the engine's classes, which is looked up once.
pub struct Bound {
    bind: MethodBind,
    /// The tag of the class, for a cast.
    class: sys::Data,
    name: String,
    /// The name as a variant.
    key: Value,
}

impl Bound {
    pub fn find(class: &str, name: &str) -> Option<Self> {
        let bind = method(&c_string(class), &c_string(name));
        (!bind.is_null()).then(|| Self {
            bind,
            // SAFETY: it only looks up a name.
            class: unsafe { (api().get_class_tag)(&class.into()) },
            name: name.to_owned(),
            key: name.into(),
        })
    }
}

/// An object that may be freed at any time. Each use checks that it has not been.
#[derive(Clone, Copy)]
pub struct Object {
    address: sys::Object,
    pub id: Id,
    pub is_reference: bool,
}

impl Object {
    /// The object at an address, if there is one.
    pub fn at(address: sys::Object) -> Option<Self> {
        // SAFETY: the engine looks the address up among its objects, and only then is it followed.
        unsafe {
            (api().is_instance_valid)(address).then(|| Self {
                address,
                id: Id::of(address),
                is_reference: !(api().object_cast_to)(address, BINDS.reference_class).is_null(),
            })
        }
    }

    /// The object in a variant, unless that is null or freed.
    pub fn from_value(value: &Value) -> Option<Self> {
        // SAFETY: it takes any variant.
        Self::at(unsafe { (api().variant_as_object)(value) })
    }

    /// A global object. The engine logs an error if there is none of this name.
    pub fn singleton(name: &str) -> Result<Self> {
        // SAFETY: it only reads the C string.
        let address = unsafe { (api().global_get_singleton)(c_string(name).as_ptr()) };
        Self::at(address).ok_or_else(|| Error::new(format!("the engine has no `{name}`")))
    }

    /// A new object of an engine's class. The variant is what holds a `Reference`.
    pub fn create(class: &str) -> Result<Value> {
        Self::singleton("ClassDB")?.call("instance", &[class.into()])
    }

    pub fn is_alive(self) -> bool {
        // SAFETY: as in `at`. Another object may have the address by now, but not the id.
        unsafe { (api().is_instance_valid)(self.address) && Id::of(self.address) == self.id }
    }

    fn address(self) -> Result<sys::Object> {
        if self.is_alive() {
            Ok(self.address)
        } else {
            Err(Error::new("this object has been freed"))
        }
    }

    /// Keeps a `Reference` alive, unless it has started to die.
    pub fn hold(self) -> Option<Hold> {
        if !self.is_reference || !self.is_alive() {
            return None;
        }
        // SAFETY: it is a live `Reference`.
        let is_counted = unsafe { ptrcall(BINDS.reference, self.address) } != 0;
        // A `Hold` that was made and dropped would take away a count that it never added.
        is_counted.then(|| Hold(self))
    }

    /// A variant that refers to it, and counts as a holder if it is a `Reference`.
    pub fn to_value(self) -> Result<Value> {
        let address = self.address()?;
        let hold = self.hold();
        let mut value = MaybeUninit::uninit();
        if self.is_reference && hold.is_none() {
            return Err(Error::new(
                "this object is being freed, so nothing can refer to it",
            ));
        }
        // SAFETY: it is alive, and the whole variant is written.
        unsafe {
            (api().variant_new_object)(value.as_mut_ptr(), address);
            Ok(value.assume_init())
        }
    }

    /// Calls a method of its script or of its class.
    pub fn call(self, method: &str, arguments: &[Value]) -> Result<Value> {
        self.invoke(BINDS.call, Some(&method.into()), method, arguments)
    }

    /// Calls a method of the class `Object`, even if its script has one of that name.
    pub fn call_own(self, method: &str, arguments: &[Value]) -> Result<Value> {
        let bind = object_method(&c_string(method));
        if bind.is_null() {
            return Err(Error::new(format!("`Object` has no method `{method}`")));
        }
        self.invoke(bind, None, method, arguments)
    }

    /// Calls `bind` with `first`, if any, and then `arguments`. `method` is only for messages.
    fn invoke(
        self,
        bind: MethodBind,
        first: Option<&Value>,
        method: &str,
        arguments: &[Value],
    ) -> Result<Value> {
        self.address()?;
        // SAFETY: it is alive, and the method is one of `Object`.
        unsafe { self.invoke_unchecked(bind, first, method, arguments) }
    }

    /// # Safety
    /// It is alive, and of the method's class.
    #[inline]
    unsafe fn invoke_unchecked(
        self,
        bind: MethodBind,
        first: Option<&Value>,
        method: &str,
        arguments: &[Value],
    ) -> Result<Value> {
        // The call may drop the last other reference to the object.
        let _hold = self.hold();
        with_arguments(method, first, arguments, |list, count, error| {
            // SAFETY: as the caller promises. The method converts its arguments.
            unsafe { (api().method_bind_call)(bind, self.address, list, count, error) }
        })
    }

    /// Calls a method that has been looked up, unless the object is freed or of another class.
    ///
    /// A script may have a method of the same name, so if it `may_be_hidden` and there is a script, the
    /// call goes by name.
    #[inline]
    pub fn call_bound(
        self,
        method: &Bound,
        may_be_hidden: bool,
        arguments: &[Value],
    ) -> Option<Result<Value>> {
        // SAFETY: each step is taken only if those before have found it alive, and of the class.
        unsafe {
            if !self.is_alive() || (api().object_cast_to)(self.address, method.class).is_null() {
                return None;
            }
            let script = || {
                (api().method_bind_call)(
                    BINDS.get_script,
                    self.address,
                    ptr::null(),
                    0,
                    &mut CallError::default(),
                )
            };
            Some(
                if may_be_hidden && !(api().variant_as_object)(&script()).is_null() {
                    self.invoke_unchecked(BINDS.call, Some(&method.key), &method.name, arguments)
                } else {
                    self.invoke_unchecked(method.bind, None, &method.name, arguments)
                },
            )
        }
    }

    /// Whether it has a property, even one that is null.
    pub fn has(self, property: &str) -> bool {
        let Ok(object) = self.to_value() else {
            return false;
        };
        let mut answer = Value::default();
        let mut is_valid = false;
        // SAFETY: it takes any variants.
        unsafe {
            (api().variant_evaluate)(
                sys::OPERATOR_IN,
                &property.into(),
                &object,
                &mut answer,
                &mut is_valid,
            );
        }
        is_valid && answer.to_bool()
    }

    /// Lowers a `Reference`'s count on behalf of a holder that should not count.
    ///
    /// # Safety
    /// It is alive and has such a holder, for which a forgotten [`Hold`] makes up before that lets
    /// go.
    pub unsafe fn discount(self) {
        // SAFETY: as the caller promises.
        unsafe { ptrcall(BINDS.unreference, self.address) };
    }
}

/// One count of a `Reference`. Dropping the last destroys the object.
pub struct Hold(Object);

impl Drop for Hold {
    fn drop(&mut self) {
        let Self(object) = *self;
        // SAFETY: it is alive, even if a script has misused `unreference`. Whoever ends its count
        // destroys it.
        unsafe {
            if object.is_alive() && ptrcall(BINDS.unreference, object.address) != 0 {
                in_engine(|| (api().object_destroy)(object.address));
            }
        }
    }
}
