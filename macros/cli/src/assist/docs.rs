//! What an editor shows of a key: its type, its rules, its default and its doc comment, in Markdown.

use prebake_check::schema::{Member, Rule, Schema, Ty};
use prebake_formats::config::Policy;
use prebake_syntax::SpannedStr;

use super::Kind;

/// How many types that wrap one another are looked through. One may wrap itself.
const MAX_WRAPPERS: usize = 16;

/// Keys of prebake's own, each with its meaning.
type Keywords = &'static [(&'static str, &'static str)];

pub const DOCUMENT: Keywords = &[("entity", "The list of this prefab's entries.")];

/// The keys that an entry and an override have in common.
pub const CHANGES: Keywords = &[
    ("data", "The entity's components."),
    ("tag", "A name, or a list of names, to find the entity by."),
    (
        "mount",
        "Its parent, by entry number or by tag, or a table of fields to fill with entities.",
    ),
    ("policy", "A list of policies from `prebake.toml`."),
    (
        "remove",
        "Components, or fields such as `/light/range`, to take from a nested entity.",
    ),
];

pub const NESTING: Keywords = &[
    (
        "prefab",
        "Another prefab, expanded in this place. The other keys change its roots.",
    ),
    (
        "override",
        "Changes to the nested prefab's entities, by their tags.",
    ),
];

pub const SCENE: Keywords = &[
    ("s", "The scale: one number, or one each for x, y and z."),
    (
        "r",
        "The rotation: a quaternion, three Euler angles, or an `axis` with an angle `r`.",
    ),
    ("t", "The translation from the parent, along x, y and z."),
    ("updir", "The up vector for look-at operations."),
];

pub const PARENT: Keywords = &[("/scene/parent", "The entity that this one is mounted on.")];

/// A type, as Rust would name what an asset has to write.
pub fn type_name(schema: Schema) -> String {
    if let Some((_, name)) = schema.declaration().and_then(|it| it.id.rsplit_once(' '))
        && !matches!(schema.ty(), Ty::Prefab(_))
    {
        return name.to_owned();
    }
    match *schema.ty() {
        Ty::Bool => "bool".to_owned(),
        Ty::Int(int) => int.name.to_owned(),
        Ty::F32 => "f32".to_owned(),
        Ty::F64 => "f64".to_owned(),
        Ty::Char => "char".to_owned(),
        Ty::Text => "String".to_owned(),
        Ty::HexColor => "\"#rrggbb\"".to_owned(),
        Ty::Measure(units) => format!("a number in {}", units.join(", ")),
        Ty::Bytes => "&[u8]".to_owned(),
        Ty::Path => "AssetPath".to_owned(),
        Ty::Handle(kind) => kind.map_or("Handle".to_owned(), |it| format!("Handle<{it:?}>")),
        Ty::Prefab(_) => "AnyPrefab".to_owned(),
        Ty::Id(list) => list.title.to_owned(),
        Ty::Entity => "Entity".to_owned(),
        Ty::Scene => "Scene".to_owned(),
        Ty::Value | Ty::Broken => "Value".to_owned(),
        Ty::Unit => "()".to_owned(),
        Ty::Recur(_) => "Self".to_owned(),
        Ty::Option(item) => format!("Option<{}>", type_name(item)),
        Ty::List(item) => format!("Vec<{}>", type_name(item)),
        Ty::Array(item, len) => format!("[{}; {len}]", type_name(item)),
        Ty::Map { key, value } => format!("Map<{}, {}>", type_name(key), type_name(value)),
        Ty::Tuple(items) => {
            let items: Vec<_> = items.iter().map(|item| type_name(*item)).collect();
            format!("({})", items.join(", "))
        }
        Ty::Marker { name, .. } => name.to_owned(),
        Ty::Struct(record)
        | Ty::Flattened(record)
        | Ty::Flags(record)
        | Ty::Enum(record)
        | Ty::Tagged(_, record)
        | Ty::Adjacent(_, record)
        | Ty::Untagged(record) => record.name.to_owned(),
        Ty::Same(inner)
        | Ty::Newtype(_, inner)
        | Ty::Named(_, inner)
        | Ty::Checked(inner, _)
        | Ty::Recursive(_, inner) => type_name(inner),
    }
}

/// A schema, and those that it wraps or holds items of.
fn layers(schema: Schema) -> impl Iterator<Item = Schema> {
    let inner = |schema: &Schema| match *schema.ty() {
        Ty::Same(inner)
        | Ty::Newtype(_, inner)
        | Ty::Named(_, inner)
        | Ty::Checked(inner, _)
        | Ty::Option(inner)
        | Ty::List(inner)
        | Ty::Array(inner, _) => Some(inner),
        _ => None,
    };
    std::iter::successors(Some(schema), inner).take(MAX_WRAPPERS)
}

/// The paragraphs about a field, a component, a variant or a flag.
pub fn member(member: &Member, kind: Kind) -> String {
    let name = member.name.text;
    let mut paragraphs = vec![match member.schema.ty() {
        Ty::Unit => format!("```rust\n{name}\n```"),
        _ => format!("```rust\n{name}: {}\n```", type_name(member.schema)),
    }];
    let of_type = layers(member.schema).find_map(Schema::declaration);
    let docs = [
        member.doc,
        of_type.map_or("", |declaration| declaration.doc),
    ];
    paragraphs.extend(
        docs.into_iter()
            .filter(|doc| !doc.is_empty())
            .map(str::to_owned),
    );

    let mut facts: Vec<String> = layers(member.schema).filter_map(fact).collect();
    if !facts.iter().any(|fact| fact.starts_with("Range"))
        && let Ty::Int(int) = member.schema.bare()
    {
        facts.push(format!("Range: `{}..={}`", int.min, int.max));
    }
    if kind == Kind::Field {
        facts.push(default(member));
    }
    paragraphs.extend(facts);
    paragraphs.join("\n\n")
}

/// What one layer of a type asks of a value.
fn fact(schema: Schema) -> Option<String> {
    Some(match schema.ty() {
        Ty::Newtype(name, inner) if !name.is_empty() => {
            format!("Written as: `{}`", type_name(*inner))
        }
        Ty::Same(inner) if schema.declaration().is_some() => {
            format!("Written as: `{}`", type_name(*inner))
        }
        Ty::Checked(_, Rule::Range(range)) => format!("Range: `{}`", range.text),
        Ty::Checked(_, Rule::Len(range)) => format!("Length: `{}`", range.text),
        Ty::Checked(_, Rule::Pattern(pattern)) => format!("Pattern: `{}`", pattern.text),
        Ty::Checked(_, Rule::OneOf { listed, .. }) => format!("One of: {listed}"),
        Ty::Checked(_, Rule::Address { example, .. }) => format!("An address such as `{example}`"),
        Ty::Checked(
            _,
            Rule::AtMost {
                lesser, greater, ..
            },
        ) => {
            format!("`{}` is at most `{}`", lesser.text, greater.text)
        }
        _ => return None,
    })
}

/// What a field is if it is left out. The game is not run, so a function is only named.
fn default(field: &Member) -> String {
    let mut ty = field.schema;
    while let Ty::Checked(inner, _) = ty.ty()
        && ty.declaration().is_none()
    {
        ty = *inner;
    }
    let value = match (field.default, ty.ty()) {
        ("", _) if field.has_default => return "Default: that of the whole struct".to_owned(),
        ("", _) if !field.is_optional() => return "Required".to_owned(),
        ("", _) | ("Default::default", Ty::Option(_)) => "None".to_owned(),
        ("Default::default", Ty::Bool) => "false".to_owned(),
        ("Default::default", Ty::Int(_)) => "0".to_owned(),
        ("Default::default", Ty::F32 | Ty::F64) => "0.0".to_owned(),
        ("Default::default", Ty::Text | Ty::List(_) | Ty::Map { .. }) => {
            return "Default: empty".to_owned();
        }
        ("Default::default", _) => format!("{}::default()", type_name(ty)),
        (function, _) => format!("{function}()"),
    };
    format!("Default: `{value}`")
}

pub fn policy(policy: &Policy) -> String {
    let lists = [
        ("Requires", &policy.required),
        ("Adds if they are left out", &policy.optional),
        ("Includes", &policy.includes),
    ];
    let paragraph = |(title, names): (&str, &Vec<SpannedStr>)| {
        let names: Vec<_> = names
            .iter()
            .map(|name| format!("`{}`", name.text))
            .collect();
        (!names.is_empty()).then(|| format!("{title}: {}", names.join(", ")))
    };
    let paragraphs: Vec<_> = lists.into_iter().filter_map(paragraph).collect();
    paragraphs.join("\n\n")
}
