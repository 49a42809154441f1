//! `range = start..end`.

use proc_macro2::{Delimiter, Group, Literal, Spacing, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::parse::{Parse, ParseStream};
use syn::{Error, Result, Token};

/// A range whose ends are constant expressions. syn parses one only with its slow `full` feature.
pub struct Range {
    start: Vec<TokenTree>,
    end: Vec<TokenTree>,
    is_inclusive: bool,
}

impl Parse for Range {
    fn parse(input: ParseStream<'_>) -> Result<Self> {
        let span = input.span();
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
        let mut tokens: Vec<TokenTree> = tokens.into_iter().map(keep_grouped).collect();
        let is = |token: &TokenTree, char| matches!(token, TokenTree::Punct(punct) if punct.as_char() == char);
        let is_joint = |token: &TokenTree| matches!(token, TokenTree::Punct(punct) if punct.spacing() == Spacing::Joint);
        let dots = tokens
            .windows(2)
            .position(|pair| is(&pair[0], '.') && is_joint(&pair[0]) && is(&pair[1], '.'));
        let dots =
            dots.ok_or_else(|| Error::new(span, "expected a range, such as `0.0..` or `1..=10`"))?;
        let is_inclusive = tokens.get(dots + 2).is_some_and(|token| is(token, '='));
        let end = tokens.split_off(dots + 2 + usize::from(is_inclusive));
        tokens.truncate(dots);
        Ok(Self {
            start: tokens,
            end,
            is_inclusive,
        })
    }
}

/// rustc forgets an invisible group in a macro's output, so `10 - $x` needs real parentheses.
fn keep_grouped(token: TokenTree) -> TokenTree {
    let TokenTree::Group(group) = token else {
        return token;
    };
    match (
        group.delimiter(),
        &group
            .stream()
            .into_iter()
            .map(keep_grouped)
            .collect::<Vec<_>>()[..],
    ) {
        (Delimiter::None, [only]) => only.clone(),
        (Delimiter::None, tokens) => {
            Group::new(Delimiter::Parenthesis, tokens.iter().cloned().collect()).into()
        }
        (delimiter, tokens) => Group::new(delimiter, tokens.iter().cloned().collect()).into(),
    }
}

impl Range {
    /// The checker's `Range`.
    pub fn expand(&self, private: &TokenStream) -> TokenStream {
        let written =
            |tokens: &[TokenTree]| tokens.iter().map(ToString::to_string).collect::<String>();
        let text = format!(
            "{}..{}{}",
            written(&self.start),
            if self.is_inclusive { "=" } else { "" },
            written(&self.end)
        );
        let (start, end) = (
            bound(&self.start, true, private),
            bound(&self.end, self.is_inclusive, private),
        );
        quote!(#private::Range { text: #text, start: #start, end: #end })
    }
}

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
