# Writes the manifests of .ci/compat. The input is `cargo metadata` of a release, and `$checkout[0]`
# is that of this checkout. Packages are matched by name, so their folders may move.

def folder: .manifest_path | rtrimstr("/Cargo.toml");
def is_library: .publish == null;
def is_left_out: IN(.name; $left_out_packages[]);
def suites: .packages[] | select(is_left_out | not);

def checkout_folder($name):
    first($checkout[0].packages[] | select(.name == $name) | folder)
    // error("this checkout has no package \($name)");

# A line of a dependency table. One that was optional is always on.
def dependency($key):
    (if .path then "path = \(checkout_folder(.name) | tojson)" else "version = '\(.req)'" end) as $source
    | "'\($key)' = { package = '\(.name)', \($source), "
        + "default-features = \(.uses_default_features), features = \(.features) }";

def dependency_tables:
    group_by(.kind)[]
    | "[\(if .[0].kind then .[0].kind + "-" else "" end)dependencies]",
      (.[] | dependency(.rename // .name));

def target:
    {lib: "[lib]", bin: "[[bin]]", test: "[[test]]", example: "[[example]]"}[.kind[0]] as $table
    | select($table)
    | $table, "name = '\(.name)'", "path = \(.src_path | tojson)", "test = \(.test)",
      (select(.kind == ["lib"]) | "doctest = \(.doctest)");

# A library turns into a user of its successor, and keeps only its tests and its documentation.
def as_user:
    {name, path: folder, kind: null, uses_default_features: true, features: []} as $successor
    | (folder + "/documentation.rs") as $root
    | .name += "-suite"
    | .dependencies += [$successor]
    | (.targets[] | select(.kind == ["lib"])) += {name: "documentation", src_path: $root, test: false};

def suite_manifest:
    if is_library then as_user else . end
    | "[package]", "name = '\(.name)'", "version = '\($version)'", "edition = '\(.edition)'",
      "autotests = false",
      (.targets[] | select(IN(.name; $left_out_targets[]) | not) | target),
      (.dependencies | map(select(IN(.name; $internal[]) | not)) | dependency_tables);

# What this checkout asks of other projects' crates, with the features of all its packages merged.
# A proc macro's dependencies are those of a build.
def checkout_dependencies:
    [
        $checkout[0].packages[]
        | any(.targets[]; .kind == ["proc-macro"]) as $is_macro
        | .dependencies[]
        | select(.path or .optional | not)
        | .kind = (if $is_macro or .kind == "build" then "build" else null end)
    ]
    | group_by([.kind, .name])
    | map(.[0] + {features: map(.features[]) | unique, uses_default_features: any(.uses_default_features)});

# The root package is empty. It is there to turn on the features that `cargo test --workspace` has
# in this checkout, since a crate is built again for each set of them.
def workspace_manifest:
    "[workspace]", "resolver = '3'", "members = \([suites | folder])",
    "[package]", "name = 'shared-features'", "version = '\($version)'", "edition = '2024'",
    "[lib]", "path = 'empty.rs'", "test = false", "doctest = false",
    (checkout_dependencies | dependency_tables);
