//! A function's parameters, and the types that its `---@param` and `---@return` comments give.
//!
//! The comments are those of the Lua language server. They only make a handle's functions more
//! exact, so a type that is not understood stands for any value and is no mistake.

use full_moon::ast::{self, FunctionBody};
use full_moon::node::Node;
use full_moon::tokenizer::{TokenReference, TokenType};
use prebake_check::suggest::suggest;
use prebake_syntax::{Diagnostic, Lint, Span, SpannedStr};

use super::VariantType;
use super::globals::named_type;
use super::syntax::SpanMap;

/// How the lower-case names of types start. They tell a further returned type from prose.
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

/// What a function takes and returns.
pub(super) struct Signature {
    /// Without the instance.
    pub parameters: Vec<Parameter>,
    pub is_variadic: bool,
    pub returns: Vec<Annotated>,
    /// Warnings about its comments, which count only if it turns out to be a method.
    pub mistakes: Vec<Diagnostic>,
}

impl Annotated {
    const ANY: Self = Self {
        ty: VariantType::Nil,
        is_optional: false,
    };

    /// Reads a type as the Lua language server spells it. One that has no Rust type of its own is
    /// any value.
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

/// The types of `@return type [name], type [name]`. What is longer than a name starts a
/// description.
fn returned(comment: &str) -> impl Iterator<Item = &str> {
    let (_, rest) = comment.split_once("@return").unwrap_or_default();
    let list = rest.split(['#', '-']).next().unwrap_or_default();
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
    pub fn read(body: &FunctionBody, has_colon: bool, owner: &impl Node, spans: SpanMap) -> Self {
        let name = |parameter: &ast::Parameter| {
            if let ast::Parameter::Name(name) = parameter {
                Some(spans.identifier(name))
            } else {
                None
            }
        };
        let names: Vec<SpannedStr> = body.parameters().iter().filter_map(name).collect();
        // Without a colon, the first parameter is the instance.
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
        let first_token = owner.tokens().next();
        for token in first_token
            .into_iter()
            .flat_map(TokenReference::leading_trivia)
        {
            if let TokenType::SingleLineComment { comment } = token.token_type() {
                signature.read_comment(comment, spans.token(token), instance.first());
            }
        }
        signature
    }

    /// Applies one comment, which comes without its first two dashes.
    fn read_comment(&mut self, comment: &str, span: Span, instance: Option<&SpannedStr>) {
        // Without these spaces, a type is one word.
        let comment = comment.replace(" | ", "|").replace(", ", ",");
        let Some(annotation) = comment.strip_prefix('-') else {
            return;
        };
        let mut words = annotation.split_whitespace();
        match (words.next(), words.next()) {
            (Some("@return"), Some("nil" | "void")) => {}
            (Some("@return"), Some(types)) if types.contains(['<', '(', '{']) => {
                self.returns.push(Annotated::ANY);
            }
            (Some("@return"), Some(_)) => {
                self.returns
                    .extend(returned(&comment).map(Annotated::parse));
            }
            (Some("@param"), Some(written)) => {
                let name = written.trim_end_matches('?');
                let mut annotated = words.next().map_or(Annotated::ANY, Annotated::parse);
                annotated.is_optional |= name != written;
                let is_instance = name == "self" || instance.is_some_and(|own| *own.text == *name);
                match self
                    .parameters
                    .iter_mut()
                    .find(|own| *own.name.text == *name)
                {
                    Some(parameter) => parameter.annotated = annotated,
                    None if is_instance || name == "..." => {}
                    None => self.warn_of_unknown_parameter(name, span),
                }
            }
            _ => {}
        }
    }

    fn warn_of_unknown_parameter(&mut self, name: &str, span: Span) {
        let warning = Diagnostic::new(span, format!("this method has no parameter `{name}`"));
        let help = suggest(name, self.parameters.iter().map(|own| &*own.name.text));
        self.mistakes
            .push(warning.help(help).lint(Lint::UnknownParameter));
    }
}
