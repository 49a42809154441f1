//! What the macros' arguments share: `pub KEYWORD name ..., options`.

use prebake_check::suggest::suggest;
use proc_macro2::{TokenStream, TokenTree};
use quote::{format_ident, quote};
use syn::ext::IdentExt;
use syn::parse::{Parse, ParseStream, Parser};
use syn::{Attribute, Error, Ident, LitStr, Path, Result, Token, Type, Visibility};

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
    /// Its own option or none, if it takes options after its body.
    pub flags: Option<&'static [&'static str]>,
}

impl<T> Grammar<T> {
    /// Fails with the macro's whole output. Once the header is read, `failure` declares its names.
    pub fn parse(
        &self,
        input: &TokenStream,
        failure: fn(&Header, &TokenStream) -> TokenStream,
    ) -> std::result::Result<(Header, T, Options), TokenStream> {
        let usage =
            |error: Error| Error::new(error.span(), format!("{error}; write `{}`", self.usage));
        let split =
            |input: ParseStream<'_>| Ok((self.header(input).map_err(usage)?, input.parse()?));
        let (header, rest) = split
            .parse2(input.clone())
            .map_err(Error::into_compile_error)?;
        let args = |input: ParseStream<'_>| {
            let body = (self.body)(input).map_err(usage)?;
            let options = self
                .flags
                .map(|flags| Options::parse(input, flags))
                .transpose()?;
            input.parse::<Option<Token![;]>>()?;
            Ok((body, options.unwrap_or_default()))
        };
        let (body, options) = args
            .parse2(rest)
            .map_err(|error| failure(&header, &error.into_compile_error()))?;
        Ok((header, body, options))
    }

    fn header(&self, input: ParseStream<'_>) -> Result<Header> {
        let (cfgs, attrs) = input
            .call(Attribute::parse_outer)?
            .into_iter()
            .partition(|attr| attr.path().is_ident("cfg"));
        let (vis, span) = (input.parse()?, input.span());
        if !input
            .call(Ident::parse_any)
            .is_ok_and(|keyword| keyword == self.keyword)
        {
            return Err(Error::new(span, format!("expected `{}`", self.keyword)));
        }
        Ok(Header {
            cfgs,
            attrs,
            vis,
            name: input.parse()?,
        })
    }
}

impl Options {
    /// Parses `, option, ..`, where `flags` has the macro's own option, if any.
    pub fn parse(input: ParseStream<'_>, flags: &[&str]) -> Result<Self> {
        let mut options = Self::default();
        if input.parse::<Option<Token![,]>>()?.is_some() {
            named(
                input,
                &[flags, &["config", "crate"]].concat(),
                &[],
                |name| {
                    match name {
                        "config" => options.config = Some(value::<LitStr>(input)?.value()),
                        "crate" => options.krate = Some(value(input)?),
                        _ => options.flag = true,
                    }
                    Ok(())
                },
            )?;
        }
        Ok(options)
    }
}

/// Parses options with commas between them. `parse` gets each name, and parses what follows it.
pub fn named(
    input: ParseStream<'_>,
    known: &[&str],
    repeatable: &[&str],
    mut parse: impl FnMut(&str) -> Result<()>,
) -> Result<()> {
    let mut given = Vec::new();
    while !input.is_empty() && !input.peek(Token![;]) {
        let option = input.call(Ident::parse_any)?;
        let name = option.to_string();
        if !known.contains(&name.as_str()) {
            return Err(Error::new(
                option.span(),
                format!(
                    "unknown option `{name}`; {}",
                    suggest(&name, known.iter().copied())
                ),
            ));
        } else if given.contains(&name) && !repeatable.contains(&name.as_str()) {
            return Err(Error::new(
                option.span(),
                format!("`{name}` is given twice"),
            ));
        }
        parse(&name)?;
        given.push(name);
        if !input.is_empty() && !input.peek(Token![;]) {
            input.parse::<Token![,]>()?;
        }
    }
    Ok(())
}

/// Parses `[a, b]`.
pub fn list<T: Parse>(input: ParseStream<'_>) -> Result<Vec<T>> {
    let items;
    syn::bracketed!(items in input);
    Ok(items
        .parse_terminated(T::parse, Token![,])?
        .into_iter()
        .collect())
}

/// An expression's tokens. syn parses most expressions only with its slow `full` feature.
pub fn until_comma(input: ParseStream<'_>) -> Result<TokenStream> {
    let rest: Vec<TokenTree> = input.fork().parse::<TokenStream>()?.into_iter().collect();
    match item_len(&rest, false) {
        0 => Err(input.error("expected an expression")),
        len => (0..len).map(|_| input.parse::<TokenTree>()).collect(),
    }
}

/// How many tokens come before the comma that ends a type or an expression.
pub fn item_len(tokens: &[TokenTree], is_type: bool) -> usize {
    let (mut depth, mut last) = (0_usize, ' ');
    let is_end = |token: &TokenTree| {
        let char = if let TokenTree::Punct(punct) = token {
            punct.as_char()
        } else {
            ' '
        };
        match (std::mem::replace(&mut last, char), char) {
            // In an expression, only `::<` opens a list of types.
            (before, '<') if is_type || depth > 0 || before == ':' => depth += 1,
            (before, '>') if before != '-' => depth = depth.saturating_sub(1),
            _ => {}
        }
        char == ',' && depth == 0
    };
    tokens.iter().position(is_end).unwrap_or(tokens.len())
}

/// A type out of any `macro_rules` fragment.
pub fn ungroup(ty: &Type) -> &Type {
    if let Type::Group(group) = ty {
        ungroup(&group.elem)
    } else {
        ty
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
        self.attrs
            .iter()
            .all(|attr| !attr.path().is_ident("doc"))
            .then(|| quote::quote!(#[doc = #doc]))
    }
}

/// Moves the `cfg` attributes of a call in front of a new call of `name`, if there are any.
///
/// rustc then decides whether the macro runs at all, so a call that is switched off reads no file.
pub fn hoist_cfgs(header: &Header, name: &TokenStream, input: &TokenStream) -> Option<TokenStream> {
    let Header { cfgs, attrs, .. } = header;
    // Each attribute is two tokens.
    let rest = input
        .clone()
        .into_iter()
        .skip(2 * (cfgs.len() + attrs.len()));
    (!cfgs.is_empty()).then(|| quote::quote!(#(#cfgs)* #name! { #(#attrs)* #(#rest)* }))
}

/// Reports `errors`, and declares `names` such that no use of them adds an error.
///
/// rustc says nothing about an import from a module that holds a `compile_error!`, nor about any use
/// of the imported name. No stub could do as well: a file that does not parse has unknown tags.
pub fn failure(errors: &TokenStream, vis: &Visibility, names: &[&Ident]) -> TokenStream {
    let module = format_ident!("__prebake_failed_{}", names[0]);
    quote! {
        #[allow(non_snake_case)]
        mod #module { #errors }
        #[allow(unused_imports)]
        #vis use #module::{#(#names),*};
    }
}
