//! Prints a DataList file as JSON, or its mistakes.

use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use prebake_formats::files::Disk;
use prebake_formats::loader::read_text;
use prebake_syntax::format::datalist;
use prebake_syntax::{Diagnostics, Sources};

fn main() -> ExitCode {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let [path] = arguments.as_slice() else {
        eprintln!("usage: datalist_json FILE");
        return ExitCode::from(2);
    };

    let (mut sources, mut diagnostics) = (Sources::default(), Diagnostics::default());
    match read_text(&Disk, Path::new(path), path.display().to_string()) {
        Ok(source) => {
            let file = sources.add(source);
            let document = datalist::parse(sources.input(file), &mut diagnostics);
            if !diagnostics.has_errors() {
                let written = writeln!(io::stdout(), "{}", datalist::to_json(&document));
                return if written.is_ok() {
                    ExitCode::SUCCESS
                } else {
                    ExitCode::FAILURE
                };
            }
        }
        Err(error) => diagnostics.push(error),
    }
    for diagnostic in diagnostics.sorted() {
        eprintln!("error: {}\n", diagnostic.render(&sources));
    }
    ExitCode::FAILURE
}
