//! A function's parameters, and the types that its `---@param` and `---@return` comments give.

use full_moon::ast::{self, FunctionBody};
use full_moon::node::Node;
use full_moon::tokenizer::TokenType;
use prebake_check::suggest::suggest;
use prebake_syntax::{Diagnostic, Lint, SpannedStr};

use super::VariantType;
use super::fold::named_type;
use super::syntax::Places;

const LUA_TYPES: [&str; 11] = [
    "any", "bool", "float", "fun", "int", "nil", "number", "string", "table", "thread", "userdata",
];

/// A type in a comment.
#[derive(Clone, Copy, Debug)]
pub struct Annotated {
    /// `Nil` stands for any value.
    pub ty: VariantType,
    /// Whether it may be `nil` as well.
    pub is_optional: bool,
}

/// A parameter of a method.
#[derive(Clone, Debug)]
pub struct Parameter {
    /// Its name.
    pub name: SpannedStr,
    /// Its type.
    pub annotated: Annotated,
}

pub(super) struct Signature {
    /// Without the instance.
    pub parameters: Vec<Parameter>,
    pub is_variadic: bool,
    pub returns: Vec<Annotated>,
    /// They count only if the function turns out to be a method.
    pub mistakes: Vec<Diagnostic>,
}

impl Annotated {
    const ANY: Self = Self {
        ty: VariantType::Nil,
        is_optional: false,
    };

    /// Reads a type as the Lua language server spells it. One that has no Rust type of its own is any value.
    fn parse(text: &str) -> Self {
        let plain = text
            .strip_suffix('?')
            .or(text.strip_suffix("|nil"))
            .or(text.strip_prefix("nil|"));
        let ty = match plain.unwrap_or(text) {
            "integer" => VariantType::Int,
            "number" => VariantType::Float,
            "boolean" => VariantType::Bool,
            name if name.ends_with("[]") && !name.contains('|') => VariantType::Array,
            name => named_type(name).unwrap_or(VariantType::Nil),
        };
        Self {
            ty,
            is_optional: plain.is_some(),
        }
    }
}

/// The types of `@return type [name], type [name]`. What is longer than a name starts a description.
fn returned(comment: &str) -> impl Iterator<Item = &str> {
    let list = comment
        .split_once("@return")
        .unwrap_or_default()
        .1
        .split(['#', '-'])
        .next()
        .unwrap_or_default();
    let mut is_prose = false;
    list.split(',')
        .enumerate()
        .map_while(move |(position, item)| {
            let mut words = item.split_whitespace();
            let ty = words.next().filter(|_| !is_prose)?;
            let is_type = position == 0
                || ty.starts_with(char::is_uppercase)
                || LUA_TYPES.iter().any(|own| ty.starts_with(own));
            is_prose = words.count() > 1;
            is_type.then_some(ty)
        })
}

impl Signature {
    /// `owner` is the statement or the field that the comments stand above.
    pub fn read(body: &FunctionBody, has_colon: bool, owner: &impl Node, places: Places) -> Self {
        let name = |parameter: &ast::Parameter| {
            if let ast::Parameter::Name(name) = parameter {
                Some(places.word(name))
            } else {
                None
            }
        };
        let names: Vec<SpannedStr> = body.parameters().iter().filter_map(name).collect();
        let (instance, others) = names.split_at(usize::from(!has_colon).min(names.len()));
        let mut signature = Self {
            parameters: others
                .iter()
                .map(|name| Parameter {
                    name: name.clone(),
                    annotated: Annotated::ANY,
                })
                .collect(),
            is_variadic: names.len() < body.parameters().len(),
            returns: Vec::new(),
            mistakes: Vec::new(),
        };
        for token in owner
            .tokens()
            .next()
            .into_iter()
            .flat_map(full_moon::tokenizer::TokenReference::leading_trivia)
        {
            let TokenType::SingleLineComment { comment } = token.token_type() else {
                continue;
            };
            let comment = comment.replace(" | ", "|").replace(", ", ",");
            let mut words = comment
                .strip_prefix('-')
                .unwrap_or_default()
                .split_whitespace();
            match (words.next(), words.next()) {
                (Some("@return"), Some("nil" | "void")) => {}
                (Some("@return"), Some(types)) if types.contains(['<', '(', '{']) => {
                    signature.returns.push(Annotated::ANY);
                }
                (Some("@return"), Some(_)) => signature
                    .returns
                    .extend(returned(&comment).map(Annotated::parse)),
                (Some("@param"), Some(written)) => {
                    let name = written.trim_end_matches('?');
                    let annotated = words.next().map_or(Annotated::ANY, Annotated::parse);
                    if let Some(parameter) = signature
                        .parameters
                        .iter_mut()
                        .find(|parameter| *parameter.name.text == *name)
                    {
                        parameter.annotated = Annotated {
                            is_optional: annotated.is_optional || name != written,
                            ..annotated
                        };
                    } else if !matches!(name, "..." | "self")
                        && instance.iter().all(|own| *own.text != *name)
                    {
                        let warning = Diagnostic::new(
                            places.token(token),
                            format!("this method has no parameter `{name}`"),
                        );
                        let help = suggest(name, others.iter().map(|other| &*other.text));
                        signature
                            .mistakes
                            .push(warning.help(help).lint(Lint::UnknownParameter));
                    }
                }
                _ => {}
            }
        }
        signature
    }
}
