//! `pub struct Name: Registry = "path", options`.

use prebake_formats::suggest;
use proc_macro2::TokenStream;
use quote::format_ident;
use syn::ext::IdentExt;
use syn::parse::{ParseStream, Parser};
use syn::{Attribute, Error, Ident, LitStr, Path, Result, Token, Type, Visibility};

use crate::diagnostics;

/// The item to declare.
pub struct Header {
    pub attrs: Vec<Attribute>,
    pub vis: Visibility,
    pub name: Ident,
}

/// What follows its name.
pub struct Args {
    pub registry: Type,
    pub path: LitStr,
    pub inline: bool,
    pub config: Option<String>,
    pub krate: Option<Path>,
}

/// The header is kept apart, so that its names can be declared even if the rest is wrong.
pub fn parse(input: TokenStream) -> Result<(Header, Result<Args>)> {
    let (header, rest) =
        (|input: ParseStream<'_>| Ok((header(input).map_err(usage)?, input.parse()?))).parse2(input)?;
    Ok((header, args.parse2(rest)))
}

#[expect(clippy::needless_pass_by_value, reason = "the shape that `map_err` takes")]
fn usage(error: Error) -> Error {
    Error::new(error.span(), format!(r#"{error}; write `pub struct Name: Components = "path"`"#))
}

fn header(input: ParseStream<'_>) -> Result<Header> {
    let (attrs, vis) = (input.call(Attribute::parse_outer)?, input.parse()?);
    input.parse::<Token![struct]>()?;
    Ok(Header { attrs, vis, name: input.parse()? })
}

fn args(input: ParseStream<'_>) -> Result<Args> {
    let required = || {
        input.parse::<Token![:]>()?;
        let registry = input.parse()?;
        input.parse::<Token![=]>()?;
        Ok(Args { registry, path: input.parse()?, inline: false, config: None, krate: None })
    };
    let mut args = required().map_err(usage)?;
    while input.parse::<Option<Token![,]>>()?.is_some() && !input.is_empty() {
        let option = input.call(Ident::parse_any)?;
        let name = option.to_string();
        let is_repeated = match name.as_str() {
            "inline" => std::mem::replace(&mut args.inline, true),
            "config" => args.config.replace(value::<LitStr>(input)?.value()).is_some(),
            "crate" => args.krate.replace(value(input)?).is_some(),
            _ => {
                let help = suggest(&name, ["inline", "config", "crate"]);
                return Err(Error::new(option.span(), format!("unknown option `{name}`; {help}")));
            }
        };
        if is_repeated {
            return Err(Error::new(option.span(), format!("`{name}` is given twice")));
        }
    }
    input.parse::<Option<Token![;]>>()?;
    Ok(args)
}

fn value<T: syn::parse::Parse>(input: ParseStream<'_>) -> Result<T> {
    input.parse::<Token![=]>()?;
    input.parse()
}

impl Header {
    pub fn tags_name(&self) -> Ident {
        format_ident!("{}Tags", self.name)
    }

    pub fn failure(&self, errors: &TokenStream) -> TokenStream {
        diagnostics::failure(errors, &self.vis, &[&self.name, &self.tags_name()])
    }
}
