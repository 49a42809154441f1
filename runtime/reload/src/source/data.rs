//! Data files and tables.

use std::collections::HashMap;

use prebake::__private::Part;
use prebake::__private::reload::{TableParts, replace};
use prebake_formats::prefab::encode::Encoded;
use prebake_formats::prefab::{self, Prefab};
use prebake_syntax::narrow;

use super::{Difference, Reading, Refusal, Source, compare_names, leak_all, leak_part};
use crate::values::{Token, Walker};

#[derive(Clone, Copy)]
pub struct Data {
    pub part: &'static &'static Part,
    pub has_world: bool,
}

impl Source for Data {
    type Version = &'static Part;

    fn compiled(self) -> &'static Part {
        self.part
    }

    fn read(
        self,
        reading: &mut Reading<'_>,
        old: &'static Part,
    ) -> Result<(&'static Part, Difference), Refusal> {
        let call = reading.call;
        let options = reading.options();
        let data = prefab::Data::read(&mut reading.loader, call.path, call.config, &options);
        let [(_, new), ..] = bake(reading, &data.prefab, self.has_world)? else {
            return Err(Refusal::Mistakes);
        };
        let is_same = value(reading, old, 0) == value(reading, new, 0);
        Ok((new, Difference::harmless_unless(is_same)))
    }

    fn publish(self, part: &'static Part) {
        replace(self.part, part);
    }
}

#[derive(Clone, Copy)]
pub struct Table {
    pub parts: &'static TableParts,
    pub ids: &'static [&'static str],
}

impl Source for Table {
    type Version = TableParts;

    fn compiled(self) -> TableParts {
        self.parts
    }

    fn read(
        self,
        reading: &mut Reading<'_>,
        old: TableParts,
    ) -> Result<(TableParts, Difference), Refusal> {
        let call = reading.call;
        let options = reading.options();
        let mut table = prefab::Table::read(
            &mut reading.loader,
            call.path,
            call.config,
            &options,
            call.key,
        );
        reading.check()?;
        let ids: Vec<&str> = table.ids.iter().map(|id| &*id.text).collect();
        compare_names(self.ids, &ids, |id| format!("the id `{id}`"))?;

        // An id stands for its compiled position, however the rows have been sorted since.
        let mut rows: HashMap<&str, _> =
            ids.into_iter().zip(table.rows.entities.drain(..)).collect();
        table
            .rows
            .entities
            .extend(self.ids.iter().filter_map(|id| rows.remove(id)));
        let new = bake(reading, &table.rows, false)?;
        let values = |parts: TableParts| {
            let rows = parts
                .iter()
                .flat_map(|(len, part)| (0..*len).map(move |row| (part, row)));
            rows.map(|(part, row)| value(reading, part, row))
        };
        Ok((
            new,
            Difference::harmless_unless(values(old).eq(values(new))),
        ))
    }

    fn publish(self, parts: TableParts) {
        replace(self.parts, parts);
    }
}

/// Checks and lowers values, each of which is the only component of an entity.
fn bake(reading: &mut Reading<'_>, rows: &Prefab, has_world: bool) -> Result<TableParts, Refusal> {
    let mut encoded = Encoded::new(&[rows], &mut reading.loader);
    encoded.lacks_world = !has_world;
    let checked = reading.typecheck(&encoded)?;
    let parts = encoded.parts.iter().zip(&checked.tapes);
    Ok(leak_all(parts.map(|(part, tape)| {
        (narrow(part.rows()), leak_part(tape))
    })))
}

/// The value of a row.
fn value(reading: &Reading<'_>, part: &'static Part, row: u32) -> Vec<Token> {
    let members = reading
        .call
        .registry
        .iter()
        .flat_map(|registry| registry.members);
    let mut walker = Walker::new(part, row);
    members
        .flat_map(|member| walker.value(member.schema))
        .collect()
}
