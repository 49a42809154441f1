//! Checks a call's `format`, `at` and `exclude`, each at its own literal.

use prebake_check::suggest::suggest;
use prebake_formats::prefab::{Pointer, ReadOptions};
use prebake_syntax::format::FORMATS;
use prebake_syntax::{Diagnostic, Format, Sources};
use syn::{Error, LitStr, Result};

use crate::args::Options;

/// The options as the engine takes them.
pub fn read(options: &Options) -> Result<ReadOptions> {
    let mut read = ReadOptions::default();
    if let Some(name) = &options.format {
        read.format = Some(format(name)?);
    }
    if let Some(at) = &options.at {
        read.at = Pointer::parse(&at.value()).map_err(|error| placed(&error, at))?;
    }
    for pattern in &options.exclude {
        let added = read.exclude.add(&pattern.value());
        added.map_err(|error| placed(&error, pattern))?;
    }
    Ok(read)
}

fn format(literal: &LitStr) -> Result<&'static Format> {
    let name = literal.value();
    let Some(format) = Format::named(&name) else {
        let help = suggest(&name, FORMATS.iter().map(|format| format.name));
        let message = format!("unknown format `{name}`; {help}");
        return Err(Error::new(literal.span(), message));
    };
    if let Some(feature) = format.missing_feature {
        let message = format!("turn on prebake's `{feature}` feature to read this format");
        return Err(Error::new(literal.span(), message));
    }
    Ok(format)
}

fn placed(error: &Diagnostic, literal: &LitStr) -> Error {
    Error::new(literal.span(), error.render(&Sources::default()))
}
