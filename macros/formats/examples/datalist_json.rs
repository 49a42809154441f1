//! Prints a DataList file as JSON, or its mistakes.

use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use prebake_formats::{Diagnostics, Source, Sources, datalist};

fn main() -> ExitCode {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let [path] = arguments.as_slice() else {
        eprintln!("usage: datalist_json FILE");
        return ExitCode::from(2);
    };

    let (mut sources, mut diagnostics) = (Sources::default(), Diagnostics::default());
    match Source::read(Path::new(path), path.display().to_string()) {
        Ok(source) => {
            let file = sources.add(source);
            let document = datalist::parse(&sources, file, &mut diagnostics);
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
