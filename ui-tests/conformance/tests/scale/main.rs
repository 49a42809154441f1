//! What only a large asset shows: sets of components in a table, many tags, and long lists.

mod sets;

use prebake::hecs::World;
use prebake::{Components, Value, include_data, include_prefab};

#[derive(Components)]
struct Nothing {}

include_prefab!(struct Spots: Nothing = "$OUT_DIR/scale/tags.prefab");

#[test]
fn a_struct_of_many_tags_is_like_one_of_few() {
    let spots = Spots::spawn(&mut World::new());
    let entities = spots.entities();
    let tags = spots.tags;
    assert_eq!(tags.spot_299, [entities[299]]);
    assert_eq!(tags.odd[149], entities[299]);
    for (number, entity) in entities.iter().enumerate() {
        assert_eq!(spots.tag(&format!("Spot {number}")), [*entity]);
    }
    assert_eq!(spots.tag("even"), tags.even);
    assert_eq!(spots.tag("Spot 300"), []);

    let shown = format!("{tags:?}");
    let start = format!(
        "SpotsTags {{ spot_0: [{:?}], spot_1: [{:?}], ",
        entities[0], entities[1]
    );
    assert!(shown.starts_with(&start), "{shown}");
    assert!(
        shown.ends_with(&format!("odd: {:?} }}", tags.odd)),
        "{shown}"
    );
}

#[test]
fn the_compiler_reads_a_long_list_as_any_type() {
    fn expected<T>(convert: fn(i16) -> T) -> Vec<Vec<T>> {
        let row = |y: i16| (0..300).map(|x| convert((x * y) % 251 - 100)).collect();
        (0..3).map(row).collect()
    }
    macro_rules! map {
        ($item:ty) => {
            include_data!(Vec<Vec<$item>> = "$OUT_DIR/scale/map.json")
        };
    }
    assert_eq!(map!(i16), expected(i16::from));
    assert_eq!(map!(i128), expected(i128::from));
    assert_eq!(map!(f32), expected(f32::from));
    assert_eq!(map!(Option<i16>), expected(Some));
    assert_eq!(map!(Value), expected(|tile| Value::Int(tile.into())));
}
