//! The values on a tape, in a form that can be compared with those of another.
//!
//! A tape has no marks between its values, and names a text by its index. So this follows a type's
//! schema as its reader would, and gives what the words mean. Two values are then equal however their
//! files spell them: `800` or `8e2`, and the fields in any order.

use prebake::__private::Part;
use prebake_check::plan::SCENE_FLOATS;
use prebake_check::schema::{Record, Schema, Ty, ValueTag};

/// One word of a tape, with any index looked up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Token {
    Word(u32),
    Text(&'static str),
    Blob(&'static [u8]),
    /// The entity that is so many places after the value's own.
    Entity(isize),
}

/// Goes through one row of a tape. `prebake_check::schema::Ty` says which words each type has.
pub struct Walker {
    part: &'static Part,
    start: usize,
    /// The position of the next word.
    next: usize,
    tokens: Vec<Token>,
    /// The body of each [`Ty::Recursive`] that is open.
    scopes: Vec<(u64, Schema)>,
}

impl Walker {
    pub fn new(part: &'static Part, row: u32) -> Self {
        let start = part.words[row as usize] as usize;
        Self {
            part,
            start,
            next: start,
            tokens: Vec::new(),
            scopes: Vec::new(),
        }
    }

    /// How many words of the row it has passed.
    pub fn offset(&self) -> usize {
        self.next - self.start
    }

    /// Passes over the next value, which is of this type.
    pub fn value(&mut self, schema: Schema) -> Vec<Token> {
        self.walk(schema);
        std::mem::take(&mut self.tokens)
    }

    fn take(&mut self) -> u32 {
        self.next += 1;
        self.part.words[self.next - 1]
    }

    fn word(&mut self) -> u32 {
        let word = self.take();
        self.tokens.push(Token::Word(word));
        word
    }

    fn words(&mut self, count: usize) {
        for _ in 0..count {
            self.word();
        }
    }

    fn text(&mut self) {
        let text = self.part.texts[self.take() as usize];
        self.tokens.push(Token::Text(text));
    }

    fn blob(&mut self) {
        let blob = self.part.blobs[self.take() as usize];
        self.tokens.push(Token::Blob(blob));
    }

    fn entity(&mut self) {
        let offset = self.take().cast_signed() as isize;
        self.tokens.push(Token::Entity(offset));
    }

    fn walk(&mut self, schema: Schema) {
        match *schema.ty() {
            Ty::Marker { .. } | Ty::Unit | Ty::Broken => {}
            Ty::Bool | Ty::F32 | Ty::Char | Ty::HexColor | Ty::Prefab(_) | Ty::Id(_) => {
                self.words(1);
            }
            Ty::F64 | Ty::Measure(_) => self.words(2),
            Ty::Int(int) => self.words(int.words as usize),
            Ty::Scene => self.words(SCENE_FLOATS),
            Ty::Flags(record) => self.words(record.members.len().div_ceil(32)),
            Ty::Text => self.text(),
            Ty::Bytes => self.blob(),
            Ty::Entity => self.entity(),
            Ty::Value => self.free_form(),
            Ty::Path | Ty::Handle(_) => {
                self.text();
                (0..self.word()).for_each(|_| self.text());
            }
            Ty::Option(item) | Ty::List(item) => (0..self.word()).for_each(|_| self.walk(item)),
            Ty::Array(item, len) => (0..len).for_each(|_| self.walk(item)),
            Ty::Tuple(items) => items.iter().for_each(|&item| self.walk(item)),
            Ty::Map { key, value } => {
                for _ in 0..self.word() {
                    self.walk(key);
                    self.walk(value);
                }
            }
            Ty::Struct(record) | Ty::Flattened(record) => self.fields(record),
            Ty::Enum(record)
            | Ty::Tagged(_, record)
            | Ty::Adjacent(_, record)
            | Ty::Untagged(record) => {
                let variant = self.word() as usize;
                self.walk(record.members[variant].schema);
            }
            Ty::Same(inner)
            | Ty::Newtype(_, inner)
            | Ty::Named(_, inner)
            | Ty::Checked(inner, _) => self.walk(inner),
            Ty::Recursive(id, body) => {
                self.scopes.push((id, body));
                self.walk(body);
                self.scopes.pop();
            }
            Ty::Recur(id) => {
                if let Some(&(_, body)) = self.scopes.iter().rfind(|(open, _)| *open == id) {
                    self.walk(body);
                }
            }
        }
    }

    fn fields(&mut self, record: &Record) {
        let mut defaults = 0;
        let mut present = 0;
        for member in record.members {
            if member.has_default {
                let bit = defaults % u32::BITS;
                defaults += 1;
                if bit == 0 {
                    present = self.word();
                }
                if present >> bit & 1 == 0 {
                    continue;
                }
            }
            self.walk(member.schema);
        }
    }

    fn free_form(&mut self) {
        match ValueTag::ALL[self.word() as usize] {
            ValueTag::Nil => {}
            ValueTag::Bool => self.words(1),
            ValueTag::Int | ValueTag::Float => self.words(2),
            ValueTag::Text => self.text(),
            ValueTag::Bytes => self.blob(),
            ValueTag::Entity => self.entity(),
            ValueTag::List => (0..self.word()).for_each(|_| self.free_form()),
            ValueTag::Map => {
                for _ in 0..self.word() {
                    self.text();
                    self.free_form();
                }
            }
        }
    }
}
