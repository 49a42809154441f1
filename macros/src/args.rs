//! What the arguments of the `include_` macros share: `pub KEYWORD name ... = "path", options`.

use prebake_formats::suggest;
use proc_macro2::TokenStream;
use syn::ext::IdentExt;
use syn::parse::{Parse, ParseStream, Parser};
use syn::{Attribute, Error, Ident, LitStr, Path, Result, Token, Visibility};

/// The item to declare.
pub struct Header {
    /// Its `cfg` attributes, which govern all of the output.
    pub cfgs: Vec<Attribute>,
    /// The others.
    pub attrs: Vec<Attribute>,
    pub vis: Visibility,
    pub name: Ident,
}

/// What follows the path.
#[derive(Default)]
pub struct Options {
    /// Whether the macro's own option is given.
    pub flag: bool,
    pub config: Option<String>,
    pub krate: Option<Path>,
}

/// One macro's grammar.
pub struct Grammar<T> {
    /// A whole call, for messages.
    pub usage: &'static str,
    pub keyword: &'static str,
    /// Parses what is between the name and the options.
    pub body: fn(ParseStream<'_>) -> Result<T>,
    /// The name of its own option.
    pub flag: &'static str,
}

/// The header is kept apart, so that its names can be declared even if the rest is wrong.
pub type Parsed<T> = Result<(Header, Result<(T, Options)>)>;

impl<T> Grammar<T> {
    pub fn parse(&self, input: TokenStream) -> Parsed<T> {
        let usage = |error: Error| Error::new(error.span(), format!("{error}; write `{}`", self.usage));
        let split = |input: ParseStream<'_>| Ok((self.header(input).map_err(usage)?, input.parse()?));
        let (header, rest) = split.parse2(input)?;
        let args = |input: ParseStream<'_>| Ok(((self.body)(input).map_err(usage)?, self.options(input)?));
        Ok((header, args.parse2(rest)))
    }

    fn header(&self, input: ParseStream<'_>) -> Result<Header> {
        let (cfgs, attrs) =
            input.call(Attribute::parse_outer)?.into_iter().partition(|attr| attr.path().is_ident("cfg"));
        let (vis, span) = (input.parse()?, input.span());
        if !input.call(Ident::parse_any).is_ok_and(|keyword| keyword == self.keyword) {
            return Err(Error::new(span, format!("expected `{}`", self.keyword)));
        }
        Ok(Header { cfgs, attrs, vis, name: input.parse()? })
    }

    fn options(&self, input: ParseStream<'_>) -> Result<Options> {
        let mut options = Options::default();
        while input.parse::<Option<Token![,]>>()?.is_some() && !input.is_empty() {
            let option = input.call(Ident::parse_any)?;
            let name = option.to_string();
            let is_repeated = match name.as_str() {
                "config" => options.config.replace(value::<LitStr>(input)?.value()).is_some(),
                "crate" => options.krate.replace(value(input)?).is_some(),
                _ if name == self.flag => std::mem::replace(&mut options.flag, true),
                _ => {
                    let help = suggest(&name, [self.flag, "config", "crate"]);
                    return Err(Error::new(option.span(), format!("unknown option `{name}`; {help}")));
                }
            };
            if is_repeated {
                return Err(Error::new(option.span(), format!("`{name}` is given twice")));
            }
        }
        input.parse::<Option<Token![;]>>()?;
        Ok(options)
    }
}

/// Parses `= value`.
pub fn value<T: Parse>(input: ParseStream<'_>) -> Result<T> {
    input.parse::<Token![=]>()?;
    input.parse()
}

impl Header {
    /// `doc`, unless the call gives the item a doc comment of its own.
    pub fn default_doc(&self, doc: &str) -> Option<TokenStream> {
        self.attrs.iter().all(|attr| !attr.path().is_ident("doc")).then(|| quote::quote!(#[doc = #doc]))
    }
}

/// Moves the `cfg` attributes of a call in front of a new call of `name`, if there are any.
///
/// rustc then decides whether the macro runs at all, so a call that is switched off reads no file.
pub fn hoist_cfgs(header: &Header, name: &TokenStream, input: &TokenStream) -> Option<TokenStream> {
    let Header { cfgs, attrs, .. } = header;
    // Each attribute is two tokens.
    let rest = input.clone().into_iter().skip(2 * (cfgs.len() + attrs.len()));
    (!cfgs.is_empty()).then(|| quote::quote!(#(#cfgs)* #name! { #(#attrs)* #(#rest)* }))
}
