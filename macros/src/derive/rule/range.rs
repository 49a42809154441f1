//! Parses the `start..end` of `range` and `len`, and emits it as a constant for the checker.
//!
//! The ends may be any constant expressions, which syn parses only with its `full` feature. So the
//! tokens are split at the `..`, and rustc evaluates each side.

use proc_macro2::{Delimiter, Group, Literal, Spacing, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::parse::{Parse, ParseStream};
use syn::{Error, Result, Token};

/// A range as it was written. An open end has no tokens.
pub struct Range {
    start: Vec<TokenTree>,
    end: Vec<TokenTree>,
    is_inclusive: bool,
}

impl Parse for Range {
    fn parse(input: ParseStream<'_>) -> Result<Self> {
        let span = input.span();
        Self::split(&value_tokens(input)?)
            .ok_or_else(|| Error::new(span, "expected a range, such as `0.0..` or `1..=10`"))
    }
}

/// The tokens up to the next comma.
fn value_tokens(input: ParseStream<'_>) -> Result<Vec<TokenTree>> {
    let mut tokens = Vec::new();
    while !input.is_empty() && !input.peek(Token![,]) {
        tokens.push(input.parse()?);
    }
    // A `macro_rules` fragment is an invisible group: the whole range, or an operand.
    while let [TokenTree::Group(group)] = &tokens[..]
        && group.delimiter() == Delimiter::None
    {
        tokens = group.stream().into_iter().collect();
    }
    Ok(tokens.into_iter().map(keep_grouped).collect())
}

/// Whether two tokens are the operator `..`.
fn is_dot_dot(pair: &[TokenTree]) -> bool {
    let [TokenTree::Punct(first), TokenTree::Punct(second)] = pair else {
        return false;
    };
    first.as_char() == '.' && first.spacing() == Spacing::Joint && second.as_char() == '.'
}

/// Turns invisible groups into parentheses. rustc ignores them in a macro's output, which would
/// change the meaning of `10 - $x`.
fn keep_grouped(token: TokenTree) -> TokenTree {
    let TokenTree::Group(group) = token else {
        return token;
    };
    let tokens: Vec<TokenTree> = group.stream().into_iter().map(keep_grouped).collect();
    let delimiter = match group.delimiter() {
        Delimiter::None if let [only] = &tokens[..] => return only.clone(),
        Delimiter::None => Delimiter::Parenthesis,
        visible => visible,
    };
    Group::new(delimiter, tokens.into_iter().collect()).into()
}

impl Range {
    /// Parses the value of `len`, which is a range or one number.
    pub fn parse_len(input: ParseStream<'_>) -> Result<Self> {
        let span = input.span();
        let tokens = value_tokens(input)?;
        if tokens.is_empty() {
            let message = "expected a length, such as `3`, `1..` or `1..=10`";
            return Err(Error::new(span, message));
        }
        Ok(Self::split(&tokens).unwrap_or_else(|| Self {
            start: tokens.clone(),
            end: tokens,
            is_inclusive: true,
        }))
    }

    fn split(tokens: &[TokenTree]) -> Option<Self> {
        let dots = tokens.windows(2).position(is_dot_dot)?;
        let is_inclusive = matches!(
            tokens.get(dots + 2),
            Some(TokenTree::Punct(punct)) if punct.as_char() == '='
        );
        Some(Self {
            start: tokens[..dots].to_vec(),
            end: tokens[dots + 2 + usize::from(is_inclusive)..].to_vec(),
            is_inclusive,
        })
    }

    /// An expression of the type `prebake_check::schema::Range`.
    pub fn expand(&self, private: &TokenStream) -> TokenStream {
        let text = self.text();
        let start = bound(&self.start, true, private);
        let end = bound(&self.end, self.is_inclusive, private);
        quote!(#private::Range { text: #text, start: #start, end: #end })
    }

    /// The range as messages quote it.
    fn text(&self) -> String {
        let start: String = self.start.iter().map(ToString::to_string).collect();
        let end: String = self.end.iter().map(ToString::to_string).collect();
        let dots = if self.is_inclusive { "..=" } else { ".." };
        format!("{start}{dots}{end}")
    }
}

/// One end, as a `Bound`. Its value is cast both ways, because its type is unknown here.
fn bound(tokens: &[TokenTree], is_included: bool, private: &TokenStream) -> TokenStream {
    if tokens.is_empty() {
        return quote!(::core::ops::Bound::Unbounded);
    }
    let mut value: TokenStream = tokens.iter().cloned().collect();
    // A bare integer before `as f64` would be an `i32`, which may be too small for it.
    if let Ok(int) = syn::parse2::<syn::LitInt>(value.clone()).and_then(|int| int.base10_parse()) {
        value = Literal::i128_suffixed(int).into_token_stream();
    }
    let side = if is_included {
        quote!(Included)
    } else {
        quote!(Excluded)
    };
    quote! {
        ::core::ops::Bound::#side(#private::Number {
            int: (#value) as ::core::primitive::i128,
            float: (#value) as ::core::primitive::f64,
        })
    }
}
