//! Reads a checked tape with the runtime's own code, which must take whatever the checker passes.

use std::collections::BTreeSet;
use std::sync::Mutex;

use prebake::__private::{Part, read_data};
use prebake::FromAsset;
use prebake_formats::typecheck::Tape;

/// The runtime takes only `'static` data, as a macro would emit. Equal slices share their leak, so
/// a long run does not grow without end.
struct Leaks<T: 'static>(Mutex<BTreeSet<&'static [T]>>);

impl<T: Ord + Clone> Leaks<T> {
    const fn new() -> Self {
        Self(Mutex::new(BTreeSet::new()))
    }

    fn leak(&self, items: &[T]) -> &'static [T] {
        let mut known = self.0.lock().unwrap();
        let leaked = known
            .get(items)
            .copied()
            .unwrap_or_else(|| items.to_vec().leak());
        known.insert(leaked);
        leaked
    }
}

static BYTES: Leaks<u8> = Leaks::new();
static WORDS: Leaks<u32> = Leaks::new();
static TEXTS: Leaks<&str> = Leaks::new();
static BLOBS: Leaks<&[u8]> = Leaks::new();

/// The value that `include_data!` would give for this tape.
pub fn read<T: FromAsset>(tape: &Tape<'_>) -> T {
    let leak_text = |text: &&str| str::from_utf8(BYTES.leak(text.as_bytes())).unwrap();
    let texts: Vec<&str> = tape.texts.iter().map(leak_text).collect();
    let blobs: Vec<&[u8]> = tape.blobs.iter().map(|blob| BYTES.leak(blob)).collect();
    let part = Part {
        words: WORDS.leak(&tape.words),
        texts: TEXTS.leak(&texts),
        blobs: BLOBS.leak(&blobs),
    };
    read_data(Box::leak(Box::new(part)))
}
