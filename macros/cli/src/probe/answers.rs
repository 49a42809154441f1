//! Picks the macros' answers out of the compiler's messages. `probe` in `prebake-macros` lists them.

use std::collections::BTreeMap;
use std::sync::Arc;

use cargo_metadata::diagnostic::{Diagnostic, DiagnosticLevel};
use prebake_formats::loader::Site;

use super::Report;
use crate::call::{Arguments, Call, Macro};

/// rustc's code for a constant that has panicked.
const PANIC: &str = "E0080";

/// What one crate has said so far.
pub struct Answers {
    site: Site,
    /// By the numbers that the macros have given them.
    calls: BTreeMap<u64, Call>,
    descriptions: BTreeMap<u64, Arc<str>>,
    /// Whether there is an error in the syntax or in a macro's input. A stand-in causes none.
    has_early_error: bool,
}

impl Answers {
    pub fn new(site: Site) -> Self {
        Self {
            site,
            calls: BTreeMap::new(),
            descriptions: BTreeMap::new(),
            has_early_error: false,
        }
    }

    /// Takes one line of rustc's JSON.
    pub fn read(&mut self, line: &[u8]) {
        let Ok(diagnostic) = serde_json::from_slice::<Diagnostic>(line) else {
            return;
        };
        if diagnostic.level != DiagnosticLevel::Error || diagnostic.spans.is_empty() {
            return;
        }
        match &diagnostic.code {
            None => self.has_early_error |= self.call(&diagnostic).is_none(),
            Some(code) if code.code == PANIC => _ = self.types(&diagnostic.message),
            Some(_) => {}
        }
    }

    fn call(&mut self, diagnostic: &Diagnostic) -> Option<()> {
        let text = diagnostic.message.strip_prefix("prebake call ")?;
        let mut lines = text.splitn(4, '\n');
        let number = lines.next()?.parse().ok()?;
        let kind = Macro::named(lines.next()?)?;
        let caller = Some(lines.next()?).filter(|file| !file.is_empty());
        let site = Site {
            caller: caller.map(Into::into),
            ..self.site.clone()
        };
        let mut call = Call::new(kind, Arguments::parse(lines.next()?)?, site);
        call.span = diagnostic.spans.first().cloned();
        self.calls.insert(number, call);
        Some(())
    }

    /// The words before the panic's own are rustc's, and may change.
    fn types(&mut self, message: &str) -> Option<()> {
        let (_, answer) = message.split_once("prebake ")?;
        let (kind, rest) = answer.split_once(' ')?;
        let (number, rest) = rest.split_once(' ')?;
        let number = number.parse().ok()?;
        match kind {
            "uses" => self.calls.get_mut(&number)?.digest = rest.trim().parse().ok(),
            "types" if !rest.is_empty() => _ = self.descriptions.insert(number, rest.into()),
            _ => {}
        }
        Some(())
    }

    fn has_all_types(&self) -> bool {
        let mut typed = self.calls.values().filter(|call| call.kind.is_typed());
        typed.all(|call| {
            call.digest
                .is_some_and(|digest| self.descriptions.contains_key(&digest))
        })
    }

    /// Whether there is no more to hear. rustc expands all macros before it evaluates a constant, so
    /// after the first description no call is missing.
    pub fn are_complete(&self) -> bool {
        !self.descriptions.is_empty() && self.has_all_types()
    }

    pub fn into_report(self) -> Report {
        Report {
            is_whole: self.has_all_types() && !self.has_early_error,
            calls: self.calls.into_values().collect(),
            descriptions: self.descriptions,
        }
    }
}
