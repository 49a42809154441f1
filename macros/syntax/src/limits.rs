//! The sizes beyond which an asset is refused, so that no file can hang or crash the compiler.

/// Bytes in a text file.
pub const FILE_BYTES: u64 = 64 << 20;
/// Levels of tables below a DataList document, as in Ant, and in a YAML document.
pub const SYNTAX_DEPTH: usize = 255;
/// Levels of brackets in a RON document. Its parser takes no more.
pub const RON_DEPTH: usize = 127;
/// Bytes of the scalars and brackets in a map's key that holds other values.
pub const KEY_BYTES: usize = 1024;
/// Levels of tables in a baked value. The const evaluator's stack holds no more.
pub const VALUE_DEPTH: usize = 64;
/// Values in what one reference copies.
pub const COPIED_VALUES: usize = 100_000;
/// Values in a file, in a folder of data files, in a prefab with its nested prefabs expanded, and in
/// what all the references of a file copy.
pub const VALUES: usize = 10_000_000;
/// Entities in a prefab, with its nested prefabs expanded.
pub const ENTITIES: usize = 100_000;
/// Prefabs nested inside one another.
pub const PREFAB_DEPTH: usize = 64;
/// Paths to one folder, within a folder that a call names.
pub const FOLDER_ALIASES: usize = 64;
/// States of a block.
pub const BLOCK_STATES: usize = 1 << 20;
/// State ids of a pack.
pub const STATE_IDS: usize = 1 << 22;
/// Bytes in an archive, and in all that is unpacked from it. An entry has the limit of a text file.
pub const ARCHIVE_BYTES: u64 = 1 << 30;
/// Pixels in an image.
pub const IMAGE_PIXELS: u64 = 4096 * 4096;
/// Pixels along each side of an atlas. Nearly every GPU takes a texture of this size.
pub const ATLAS_SIDE: u32 = 8192;
/// Levels of brackets and blocks in a script. Lua itself takes no more.
pub const SCRIPT_DEPTH: usize = 200;
/// Operators in one expression of a script.
pub const SCRIPT_OPERATORS: usize = 2000;
