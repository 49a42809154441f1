//! The command line.

use std::path::PathBuf;

use clap::{Args, ColorChoice, Parser, Subcommand, ValueEnum};

/// Cargo passes the name of its subcommand along.
#[derive(Parser)]
#[command(name = "cargo", bin_name = "cargo")]
pub enum Cargo {
    /// Check a game's assets against its Rust types, without building or running it
    #[command(subcommand, version, display_name = "cargo-prebake")]
    Prebake(Command),
}

#[derive(Subcommand)]
pub enum Command {
    /// Report the mistakes in every asset that the game's macros name, or in a resource pack
    #[command(
        after_help = "Exit status: 0 if there is no error, 1 if an asset has one, \
                            2 if the assets could not be checked."
    )]
    Check(Check),
    /// Run the language server on standard input and output
    Lsp(Lsp),
}

#[derive(Args)]
pub struct Check {
    /// Minecraft resource packs to check instead, from the lowest up: folders, .zip or .jar files
    #[arg(value_name = "PACK", conflicts_with = "Selection")]
    pub packs: Vec<String>,
    /// The prebake.toml for those packs, instead of the nearest
    #[arg(long, value_name = "FILE", requires = "packs")]
    pub config: Option<String>,
    /// How to print the mistakes
    #[arg(long, value_name = "FORMAT", default_value = "human")]
    pub message_format: MessageFormat,
    /// When to use colours
    #[arg(
        long,
        value_name = "WHEN",
        default_value = "auto",
        env = "CARGO_TERM_COLOR"
    )]
    pub color: ColorChoice,
    /// Do not print Cargo's progress
    #[arg(short, long)]
    pub quiet: bool,
    #[command(flatten)]
    pub selection: Selection,
}

#[derive(Args)]
pub struct Lsp {
    /// Changes nothing: some editors add it
    #[arg(long, hide = true)]
    stdio: bool,
    #[command(flatten)]
    pub selection: Selection,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum MessageFormat {
    /// With the line of the asset, as rustc does
    Human,
    /// One line each
    Short,
    /// As `cargo check --message-format json` does
    Json,
}

/// Declares the options that are handed on to `cargo check`, each under its own name.
macro_rules! selection {
    (
        flags { $($(#[$flag_attr:meta])* $flag:ident,)* }
        values { $($(#[$value_attr:meta])* $value:ident,)* }
    ) => {
        /// Which crates to look at, and with which features.
        #[derive(Args, Clone)]
        #[command(next_help_heading = "As for `cargo check`")]
        pub struct Selection {
            /// Path to Cargo.toml
            #[arg(long, value_name = "PATH")]
            pub manifest_path: Option<PathBuf>,
            $($(#[$value_attr])* #[arg(long)] pub $value: Vec<String>,)*
            $($(#[$flag_attr])* #[arg(long)] pub $flag: bool,)*
        }

        impl Selection {
            /// The arguments for Cargo, but for the manifest's path.
            pub fn to_args(&self) -> Vec<String> {
                let option = |name: &str| format!("--{}", name.replace('_', "-"));
                let mut args = Vec::new();
                $(args.extend(self.$flag.then(|| option(stringify!($flag))));)*
                $(for value in &self.$value {
                    args.push(format!("{}={value}", option(stringify!($value))));
                })*
                args
            }
        }
    };
}

selection! {
    flags {
        /// Check all packages of the workspace
        workspace,
        /// Check the library
        lib,
        /// Check all binaries
        bins,
        /// Check all examples
        examples,
        /// Check all tests
        tests,
        /// Check all targets
        all_targets,
        /// Turn on all features
        all_features,
        /// Do not turn on the default features
        no_default_features,
        /// Use the release profile
        release,
        /// Fail if Cargo.lock would change
        locked,
        /// Ignore the `rust-version` of packages
        ignore_rust_version,
        /// Do not use the network
        offline,
    }
    values {
        /// Check this package
        #[arg(short)]
        package,
        /// Leave this package out
        exclude,
        /// Check this binary
        bin,
        /// Check this example
        example,
        /// Check this test
        test,
        /// Turn on these features
        #[arg(short = 'F')]
        features,
        /// Check for this platform
        target,
        /// The folder for Cargo's output
        target_dir,
    }
}
