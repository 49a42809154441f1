//! Parses what the macros' arguments have in common, and declares stand-ins when a call fails.
//!
//! Most calls have three pieces. The [`Header`] and the [`Options`] are parsed here, and each macro
//! supplies the parser of its body in a [`Grammar`]:
//!
//! ```text
//! #[doc = ".."] pub struct Hero   : Game = "hero.prefab"   , config = "prebake.toml"
//! header                          body                     options
//! ```

use prebake_check::suggest::suggest;
use proc_macro2::{TokenStream, TokenTree};
use quote::{format_ident, quote};
use syn::ext::IdentExt;
use syn::parse::{Parse, ParseStream, Parser};
use syn::{Attribute, Error, Ident, LitStr, Path, Result, Token, Type, Visibility};

/// The start of a call: the attributes, the visibility and the name of the item to declare.
pub struct Header {
    /// Its `cfg` attributes, which govern all of the output.
    pub cfgs: Vec<Attribute>,
    /// Its other attributes, which go on the item.
    pub attrs: Vec<Attribute>,
    pub vis: Visibility,
    pub name: Ident,
}

/// The options that follow the body of a call.
#[derive(Default)]
pub struct Options {
    /// The options without a value that are given, such as `geometry`.
    flags: Vec<String>,
    /// `format = ".."`: what to read the file as, whatever its extension.
    pub format: Option<LitStr>,
    /// `at = ".."`: the part of the file to read.
    pub at: Option<LitStr>,
    /// `key = ".."`: the field that has the id of a table's row.
    pub key: Option<String>,
    /// `exclude = ["..", ".."]`: the files of the folder, or the blocks, to leave out.
    pub exclude: Vec<LitStr>,
    /// `only = ["..", ".."]`: the blocks to bake.
    pub only: Option<Vec<LitStr>>,
    /// The expression after `world =`.
    pub world: Option<TokenStream>,
    /// `config = ".."`: the configuration file to use instead of the nearest.
    pub config: Option<String>,
    /// `crate = ..`: the path of the runtime crate.
    pub krate: Option<Path>,
}

/// The syntax of one macro, whose body parses to a `T`.
pub struct Grammar<T> {
    /// An example of a whole call, which syntax errors quote.
    pub usage: &'static str,
    /// The keyword before the name, such as `struct`.
    pub keyword: &'static str,
    /// Parses what is between the name and the options.
    pub body: fn(ParseStream<'_>) -> Result<T>,
    /// The options that it takes beside `config` and `crate`. With
    /// `None` it takes no options at all.
    pub options: Option<&'static [&'static str]>,
}

impl<T> Grammar<T> {
    /// Parses a call. The error is the macro's whole output.
    ///
    /// If the mistake comes after the header, that output is made by `failure`, which can declare
    /// the names that the call would have declared.
    pub fn parse(
        &self,
        input: &TokenStream,
        failure: fn(&Header, &TokenStream) -> TokenStream,
    ) -> std::result::Result<(Header, T, Options), TokenStream> {
        let header_and_rest = |input: ParseStream<'_>| {
            let header = self
                .header(input)
                .map_err(|error| self.with_usage(&error))?;
            Ok((header, input.parse()?))
        };
        let (header, rest) = header_and_rest
            .parse2(input.clone())
            .map_err(Error::into_compile_error)?;
        let body_and_options = |input: ParseStream<'_>| self.body_and_options(input);
        match body_and_options.parse2(rest) {
            Ok((body, options)) => Ok((header, body, options)),
            Err(error) => Err(failure(&header, &error.into_compile_error())),
        }
    }

    fn header(&self, input: ParseStream<'_>) -> Result<Header> {
        let (cfgs, attrs) = input
            .call(Attribute::parse_outer)?
            .into_iter()
            .partition(|attr| attr.path().is_ident("cfg"));
        let vis = input.parse()?;
        let span = input.span();
        let keyword = input.call(Ident::parse_any);
        if !keyword.is_ok_and(|keyword| keyword == self.keyword) {
            return Err(Error::new(span, format!("expected `{}`", self.keyword)));
        }
        Ok(Header {
            cfgs,
            attrs,
            vis,
            name: input.parse()?,
        })
    }

    fn body_and_options(&self, input: ParseStream<'_>) -> Result<(T, Options)> {
        let body = (self.body)(input).map_err(|error| self.with_usage(&error))?;
        let options = match self.options {
            Some(own) => Options::parse(input, own)?,
            None => Options::default(),
        };
        input.parse::<Option<Token![;]>>()?;
        Ok((body, options))
    }

    /// Adds an example of a correct call to a syntax error.
    fn with_usage(&self, error: &Error) -> Error {
        Error::new(error.span(), format!("{error}; write `{}`", self.usage))
    }
}

impl Options {
    /// Whether an option without a value is given.
    #[cfg(feature = "assets")]
    pub fn has(&self, flag: &str) -> bool {
        self.flags.iter().any(|given| given == flag)
    }

    /// Parses `, option, ..`, where `own` names the options that not every macro has.
    pub fn parse(input: ParseStream<'_>, own: &[&str]) -> Result<Self> {
        let mut options = Self::default();
        if input.parse::<Option<Token![,]>>()?.is_none() {
            return Ok(options);
        }
        let known = [own, &["config", "crate"]].concat();
        named(input, &known, &[], |name| {
            match name {
                "config" => options.config = Some(value::<LitStr>(input)?.value()),
                "crate" => options.krate = Some(value(input)?),
                "format" => options.format = Some(value(input)?),
                "at" => options.at = Some(value(input)?),
                "key" => options.key = Some(value::<LitStr>(input)?.value()),
                "world" => {
                    input
                        .parse::<Token![=]>()
                        .map_err(|error| Error::new(error.span(), "write `world = &mut world`"))?;
                    options.world = Some(until_comma(input)?);
                }
                "exclude" => {
                    input.parse::<Token![=]>()?;
                    options.exclude = list(input)?;
                }
                "only" => {
                    input.parse::<Token![=]>()?;
                    options.only = Some(list(input)?);
                }
                flag => options.flags.push(flag.to_owned()),
            }
            Ok(())
        })?;
        Ok(options)
    }
}

/// Parses options with commas between them, up to a `;` or the end.
///
/// `parse` is called with each name, which is one of `known`, and parses what follows that name.
/// Only the names in `repeatable` may be given twice.
pub fn named(
    input: ParseStream<'_>,
    known: &[&str],
    repeatable: &[&str],
    mut parse: impl FnMut(&str) -> Result<()>,
) -> Result<()> {
    let is_at_end = || input.is_empty() || input.peek(Token![;]);
    let mut given = Vec::new();
    while !is_at_end() {
        let option = input.call(Ident::parse_any)?;
        let name = option.to_string();
        if !known.contains(&name.as_str()) {
            let help = suggest(&name, known.iter().copied());
            let message = format!("unknown option `{name}`; {help}");
            return Err(Error::new(option.span(), message));
        }
        if given.contains(&name) && !repeatable.contains(&name.as_str()) {
            let message = format!("`{name}` is given twice");
            return Err(Error::new(option.span(), message));
        }
        parse(&name)?;
        given.push(name);
        if !is_at_end() {
            input.parse::<Token![,]>()?;
        }
    }
    Ok(())
}

/// Parses `[a, b]`.
pub fn list<T: Parse>(input: ParseStream<'_>) -> Result<Vec<T>> {
    let items;
    syn::bracketed!(items in input);
    let items = items.parse_terminated(T::parse, Token![,])?;
    Ok(items.into_iter().collect())
}

/// Takes the tokens of an expression. syn parses most expressions only with its `full` feature.
pub fn until_comma(input: ParseStream<'_>) -> Result<TokenStream> {
    let rest: Vec<TokenTree> = input.fork().parse::<TokenStream>()?.into_iter().collect();
    match item_len(&rest, false) {
        0 => Err(input.error("expected an expression")),
        len => (0..len).map(|_| input.parse::<TokenTree>()).collect(),
    }
}

/// How many tokens come before the comma that ends a type or an expression.
///
/// Angle brackets are not token groups, so the comma in `Map<K, V>` is skipped by counting them.
pub fn item_len(tokens: &[TokenTree], is_type: bool) -> usize {
    let mut depth = 0_usize;
    let mut previous = None;
    for (position, token) in tokens.iter().enumerate() {
        let current = match token {
            TokenTree::Punct(punct) => Some(punct.as_char()),
            _ => None,
        };
        match current {
            Some(',') if depth == 0 => return position,
            // In an expression, only `::<` opens a list of types.
            Some('<') if is_type || depth > 0 || previous == Some(':') => depth += 1,
            // The `>` of `->` closes nothing.
            Some('>') if previous != Some('-') => depth = depth.saturating_sub(1),
            _ => {}
        }
        previous = current;
    }
    tokens.len()
}

/// Strips the invisible groups that `macro_rules` puts around a `$ty` fragment.
pub fn ungroup(ty: &Type) -> &Type {
    match ty {
        Type::Group(group) => ungroup(&group.elem),
        _ => ty,
    }
}

/// Parses `= value`.
pub fn value<T: Parse>(input: ParseStream<'_>) -> Result<T> {
    input.parse::<Token![=]>()?;
    input.parse()
}

impl Header {
    /// Reports `errors`, and declares the item such that no use of it adds one.
    pub fn failure(&self, errors: &TokenStream) -> TokenStream {
        failure(errors, &self.vis, &[&self.name])
    }

    /// `doc`, unless the call gives the item a doc comment of its own.
    pub fn default_doc(&self, doc: &str) -> Option<TokenStream> {
        let has_doc = self.attrs.iter().any(|attr| attr.path().is_ident("doc"));
        (!has_doc).then(|| quote!(#[doc = #doc]))
    }
}

/// Moves the `cfg` attributes of a call in front of a new call of `name`, if there are any.
///
/// rustc then decides whether the macro runs at all, so a call that is switched off reads no file.
pub fn hoist_cfgs(header: &Header, name: &TokenStream, input: &TokenStream) -> Option<TokenStream> {
    let Header { cfgs, attrs, .. } = header;
    if cfgs.is_empty() {
        return None;
    }
    // Each attribute is two tokens: the `#` and its brackets.
    let attr_tokens = 2 * (cfgs.len() + attrs.len());
    let rest = input.clone().into_iter().skip(attr_tokens);
    Some(quote!(#(#cfgs)* #name! { #(#attrs)* #(#rest)* }))
}

/// Reports `errors`, and declares `names` such that no use of them adds an error.
///
/// rustc says nothing about an import from a module that holds a `compile_error!`, nor about any
/// use of the imported name. No stub could do as well: a file that does not parse has unknown tags.
pub fn failure(errors: &TokenStream, vis: &Visibility, names: &[&Ident]) -> TokenStream {
    let module = format_ident!("__prebake_failed_{}", names[0]);
    quote! {
        #[allow(non_snake_case)]
        mod #module { #errors }
        #[allow(unused_imports)]
        #vis use #module::{#(#names),*};
    }
}
