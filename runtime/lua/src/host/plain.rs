//! A host in plain Rust, for programs that have no engine.
//!
//! The program declares classes with a builder. An object is then only its class's name and the
//! properties that have been set on it.
//!
//! Scripts and the host call each other, so `objects` is never borrowed while a method runs or a
//! value is dropped.

use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::path::PathBuf;

use super::{Host, Level};
use crate::error::{Error, Result};
use crate::path::Folder;
use crate::variant::{ObjectId, Variant};

/// The classes that every plain host has, each with its parent. They have no members of their own.
const CLASSES: [(&str, &str); 9] = [
    ("Reference", "Object"),
    ("Resource", "Reference"),
    ("Texture", "Resource"),
    ("PackedScene", "Resource"),
    ("Node", "Object"),
    ("Spatial", "Node"),
    ("CanvasItem", "Node"),
    ("Node2D", "CanvasItem"),
    ("Control", "CanvasItem"),
];

type Method = Box<dyn Fn(Base<'_>, &[Variant]) -> Result<Variant>>;
type Logger = Box<dyn Fn(Level, &str)>;
type Loader = Box<dyn Fn(&str) -> Result<Variant>>;

/// A [`Host`] to which the program adds its own classes, methods and singletons.
///
/// It starts with the singleton `OS`, which has `get_name`, and with the empty classes `Object`,
/// `Reference`, `Resource`, `Texture`, `PackedScene`, `Node`, `Spatial`, `CanvasItem`, `Node2D` and
/// `Control`. It logs to the standard output and error, and `res://` is the working folder.
///
/// ```
/// use prebake_lua::{PlainHost, Runtime, Vector2};
///
/// let host = PlainHost::new()
///     .singleton("Input")
///     .method("Input", "is_action_pressed", |_, arguments| {
///         Ok(arguments.first() == Some(&"jump".into()))
///     })
///     .class("Ship", "Node2D")
///     .property("Node2D", "position", Vector2::default())
///     .method("Ship", "halt", |ship, _| ship.set("position", Vector2::default()));
/// let lua = Runtime::with_host(host)?;
/// # Ok::<(), prebake_lua::Error>(())
/// ```
pub struct PlainHost {
    classes: BTreeMap<String, Class>,
    singletons: BTreeMap<String, ObjectId>,
    constants: BTreeMap<String, i64>,
    logger: Logger,
    loader: Option<Loader>,
    resources: PathBuf,
    user: Option<PathBuf>,
    objects: RefCell<BTreeMap<ObjectId, Object>>,
    /// Ids are never reused.
    last_id: Cell<u64>,
}

/// The members that a class adds to its parent's.
#[derive(Default)]
struct Class {
    parent: Option<String>,
    methods: BTreeMap<String, Method>,
    /// The default of each property.
    properties: BTreeMap<String, Variant>,
    signals: BTreeSet<String>,
}

struct Object {
    class: String,
    /// The properties that have been set.
    values: BTreeMap<String, Variant>,
}

/// The object that a method of a [`PlainHost`] is called on.
#[derive(Clone, Copy)]
pub struct Base<'a> {
    host: &'a PlainHost,
    id: ObjectId,
}

impl fmt::Debug for Base<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Base")
            .field("id", &self.id)
            .finish_non_exhaustive()
    }
}

impl Base<'_> {
    /// Its id, which is also its [instance's](crate::Instance::id).
    #[must_use]
    pub fn id(self) -> ObjectId {
        self.id
    }

    /// Reads one of its class's properties.
    #[must_use]
    pub fn get(self, property: &str) -> Option<Variant> {
        self.host.get(self.id, property)
    }

    /// Writes one of its class's properties.
    ///
    /// # Errors
    /// If its class has none of this name, or one of another type.
    pub fn set(self, property: &str, value: impl Into<Variant>) -> Result<()> {
        self.host.set(self.id, property, value.into())
    }
}

impl fmt::Debug for PlainHost {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("PlainHost")
            .field("classes", &self.classes.keys())
            .field("singletons", &self.singletons)
            .field("constants", &self.constants)
            .field("resources", &self.resources)
            .field("user_folder", &self.user)
            .finish_non_exhaustive()
    }
}

impl Default for PlainHost {
    fn default() -> Self {
        Self::new()
    }
}

#[expect(
    clippy::return_self_not_must_use,
    reason = "a dropped host is noticed at once"
)]
impl PlainHost {
    /// A host with only what is built in.
    #[must_use]
    pub fn new() -> Self {
        let mut host = Self {
            classes: BTreeMap::new(),
            singletons: BTreeMap::new(),
            constants: BTreeMap::new(),
            logger: Box::new(log_to_console),
            loader: None,
            resources: ".".into(),
            user: None,
            objects: RefCell::default(),
            last_id: Cell::new(0),
        };
        for (class, parent) in CLASSES {
            host = host.class(class, parent);
        }
        host.singleton("OS")
            .method("OS", "get_name", |_, _| Ok(system_name()))
    }

    /// Adds a class, which has all the members of its `parent`.
    pub fn class(mut self, class: &str, parent: &str) -> Self {
        self.class_mut(parent);
        self.class_mut(class).parent = Some(parent.to_owned());
        self
    }

    /// Adds a global object, of a class of the same name.
    pub fn singleton(mut self, name: &str) -> Self {
        self.class_mut(name);
        self.singletons
            .insert(name.to_owned(), self.add_object(name));
        self
    }

    /// Adds a method to a class or a singleton.
    pub fn method<R: Into<Variant>>(
        mut self,
        class: &str,
        name: &str,
        run: impl Fn(Base<'_>, &[Variant]) -> Result<R> + 'static,
    ) -> Self {
        let method: Method = Box::new(move |base, arguments| run(base, arguments).map(Into::into));
        self.class_mut(class)
            .methods
            .insert(name.to_owned(), method);
        self
    }

    /// Adds a property to a class or a singleton. It keeps the type of its default, unless that is
    /// nil.
    pub fn property(mut self, class: &str, name: &str, default: impl Into<Variant>) -> Self {
        self.class_mut(class)
            .properties
            .insert(name.to_owned(), default.into());
        self
    }

    /// Adds a signal to a class or a singleton.
    pub fn signal(mut self, class: &str, name: &str) -> Self {
        self.class_mut(class).signals.insert(name.to_owned());
        self
    }

    /// Adds a constant to `GD`.
    pub fn constant(mut self, name: &str, value: i64) -> Self {
        self.constants.insert(name.to_owned(), value);
        self
    }

    /// Replaces the log.
    pub fn logger(mut self, log: impl Fn(Level, &str) + 'static) -> Self {
        self.logger = Box::new(log);
        self
    }

    /// Lets `GD.load` load more than scripts.
    pub fn loader(mut self, load: impl Fn(&str) -> Result<Variant> + 'static) -> Self {
        self.loader = Some(Box::new(load));
        self
    }

    /// Sets the folder of `res://`, for what is not embedded.
    pub fn resources(mut self, folder: impl Into<PathBuf>) -> Self {
        self.resources = folder.into();
        self
    }

    /// Sets the folder of `user://`, which must exist. At first there is none.
    pub fn user_folder(mut self, folder: impl Into<PathBuf>) -> Self {
        self.user = Some(folder.into());
        self
    }

    /// The class of this name, which is added if there is none.
    fn class_mut(&mut self, name: &str) -> &mut Class {
        self.classes.entry(name.to_owned()).or_default()
    }

    fn add_object(&self, class: &str) -> ObjectId {
        self.last_id.update(|id| id + 1);
        let id = ObjectId(self.last_id.get());
        let object = Object {
            class: class.to_owned(),
            values: BTreeMap::new(),
        };
        self.objects.borrow_mut().insert(id, object);
        id
    }

    /// The first member that an object's class or one of its ancestors has.
    fn find<'a, T>(
        &'a self,
        object: ObjectId,
        member: impl Fn(&'a Class) -> Option<T>,
    ) -> Option<T> {
        let class = self.classes.get(&self.objects.borrow().get(&object)?.class);
        // Parents may form a cycle.
        std::iter::successors(class, |class| self.classes.get(class.parent.as_ref()?))
            .take(self.classes.len())
            .find_map(member)
    }
}

impl Host for PlainHost {
    fn log(&self, level: Level, text: &str) {
        (self.logger)(level, text);
    }

    fn has_class(&self, class: &str) -> bool {
        self.classes.contains_key(class)
    }

    fn create(&self, class: &str) -> Result<ObjectId> {
        Ok(self.add_object(class))
    }

    fn free(&self, object: ObjectId) {
        let freed = self.objects.borrow_mut().remove(&object);
        drop(freed);
    }

    fn has_method(&self, object: ObjectId, method: &str) -> bool {
        self.find(object, |class| class.methods.get(method))
            .is_some()
    }

    fn call(&self, object: ObjectId, method: &str, arguments: &[Variant]) -> Result<Variant> {
        let Some(run) = self.find(object, |class| class.methods.get(method)) else {
            return Err(Error::new(format!("this object has no method `{method}`")));
        };
        let base = Base {
            host: self,
            id: object,
        };
        run(base, arguments)
    }

    fn get(&self, object: ObjectId, property: &str) -> Option<Variant> {
        let default = self.find(object, |class| class.properties.get(property))?;
        let objects = self.objects.borrow();
        let value = objects.get(&object)?.values.get(property);
        Some(value.unwrap_or(default).clone())
    }

    fn set(&self, object: ObjectId, property: &str, value: Variant) -> Result<()> {
        let Some(default) = self.find(object, |class| class.properties.get(property)) else {
            return Err(Error::new(format!(
                "this object has no property `{property}`"
            )));
        };
        let value = value
            .convert(default.ty())
            .map_err(|error| error.about(format_args!("the property `{property}`")))?;
        let old = self
            .objects
            .borrow_mut()
            .get_mut(&object)
            .map(|object| object.values.insert(property.to_owned(), value));
        drop(old);
        Ok(())
    }

    fn has_signal(&self, object: ObjectId, signal: &str) -> bool {
        self.find(object, |class| class.signals.get(signal))
            .is_some()
    }

    fn singleton(&self, name: &str) -> Option<ObjectId> {
        self.singletons.get(name).copied()
    }

    fn constant(&self, class: Option<&str>, name: &str) -> Option<i64> {
        self.constants
            .get(name)
            .copied()
            .filter(|_| class.is_none())
    }

    fn load(&self, path: &str) -> Result<Variant> {
        match &self.loader {
            Some(load) => load(path),
            None => Err(Error::new(format!("the host has no loader for `{path}`"))),
        }
    }

    fn folder(&self, folder: Folder) -> Option<PathBuf> {
        match folder {
            Folder::Resources => Some(self.resources.clone()),
            Folder::User => self.user.clone(),
        }
    }
}

fn log_to_console(level: Level, text: &str) {
    match level {
        Level::Info => println!("{text}"),
        Level::Warning => eprintln!("warning: {text}"),
        Level::Error => eprintln!("error: {text}"),
    }
}

/// The operating system as Godot 3 names it, so that a script's test of it means the same there.
fn system_name() -> &'static str {
    match std::env::consts::OS {
        "linux" | "freebsd" | "netbsd" | "openbsd" => "X11",
        "windows" => "Windows",
        "macos" => "OSX",
        "android" => "Android",
        "ios" => "iOS",
        other => other,
    }
}
