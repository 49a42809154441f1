//! The value types' constructors and methods, where they are not simply the engine's. The engine's
//! tests hold the rest against Godot itself.

use prebake_lua::{Dictionary, PlainHost, Variant, VariantType, Vector2};

use crate::{Counts, assert_claims_in, failure, run, runtime, runtime_on};

#[track_caller]
fn assert_claims(claims: &[&str]) {
    assert_claims_in(&runtime(), claims);
}

#[test]
fn a_constructor_takes_each_of_its_forms() {
    assert_claims(&[
        "Vector2(2) == Vector2(2, 2) and Vector3(2) == Vector3(2, 2, 2)",
        "Vector3(1, 2) == Vector3(1, 2, 0) and Vector3(Vector2(1, 2), 3) == Vector3(1, 2, 3)",
        "Rect2(Vector2(1, 2), 3, 4) == Rect2(1, 2, 3, 4)",
        "Quat(Vector3(0, 1, 0)):is_equal_approx(Quat(Basis(Vector3.UP, 1)))",
        "Transform(Vector3.RIGHT, Vector3.UP, Vector3.BACK, Vector3(9)).origin.z == 9",
        "Plane(Vector3(), Vector3.RIGHT, Vector3.BACK) == Plane.PLANE_XZ",
        "Color(0xff0000ff) == Color.red and Color('#f00') == Color.red and Color(0).a == 0",
        "Color('Dark Orange') == Color.darkorange and Color('red', 0.5).a == 0.5",
        "Color(Color.red, 0.5) == Color(1, 0, 0, 0.5)",
        "Color(1) == Color.white and Color(0.5) == Color(0.5, 0.5, 0.5)",
        "Color.from_hsv(0, 1, 1) == Color.red and Color.gray:gray() == 0.75",
    ]);
    assert!(failure(&runtime(), "Color('#12345')").contains("no colour code or name"));
}

#[test]
fn containers_compare_and_copy_by_their_content() {
    assert_claims(&[
        "Array(1, Array(Vector2(2))) == Array(1, Array(Vector2(2)))",
        "Array(1) ~= Array(1, 2) and Array(1) ~= PoolIntArray(1) and Array(1) ~= { 1 }",
        "Array(5, 6, 5):find(5, 1) == 2 and Array(5, nil):find(nil) == 1",
        "local grid = Array(Array(1), 2) grid:duplicate(true)[1][1] = 9 return grid[1][1] == 1",
        "local grid = Array(Array(1), 2) grid:duplicate()[1][1] = 9 return grid[1][1] == 9",
        "local save = Dictionary { bag = { 1 } } save:duplicate(true).bag[1] = 9
            return save.bag[1] == 1",
        "local own = {} local list = Array(1, own) list:invert() return rawequal(list[1], own)",
    ]);
}

#[test]
fn the_far_border_belongs_to_an_aabb_and_not_to_a_rect2() {
    assert_claims(&[
        "AABB(Vector3(), Vector3(1)):has_point(Vector3(1))",
        "not Rect2(0, 0, 1, 1):has_point(Vector2(1))",
        "Rect2(0, 0, 1, 1):intersects(Rect2(1, 0, 1, 1), true)",
    ]);
}

#[test]
fn a_vector_is_a_dictionarys_key_by_its_value() {
    assert_claims(&[
        "local tiles = Dictionary() tiles[Vector2(1, 0)] = 'a' tiles[-Vector2(-1, 0)] = 'b'
            collectgarbage() return tiles:size() == 1 and tiles[Vector2.RIGHT] == 'b'",
        "local tiles, cell = Dictionary(), Vector2() tiles[cell] = 1 cell.x = 5
            return tiles:has(Vector2()) and not tiles:has(cell) and not tiles:has(Vector3())",
        "local tiles = Dictionary { [Vector2(1)] = false }:duplicate(true)
            return tiles:erase(Vector2(1)) and tiles:empty() and tiles[Vector2(1)] == nil",
    ]);
}

#[test]
fn a_dictionary_from_the_host_has_its_methods_and_its_keys() {
    let cell = Vector2 { x: 0.1, y: 2.0 };
    let save = Dictionary(vec![
        ("gold".into(), 5.into()),
        (cell.into(), "wall".into()),
    ]);
    let given = save.clone();
    let lua = runtime_on(PlainHost::new().method("OS", "read", move |_, _| Ok(given.clone())));
    let asked = "local save = OS:read()
        return GD.str(save:has('gold'), save:size(), save[Vector2(0.1, 2)], save.silver)";
    assert_eq!(run(&lua, asked), "true2wallnil".into());
    assert_eq!(run(&lua, "OS:read()"), Variant::Dictionary(save));
}

#[test]
fn a_string_has_godots_methods_beside_luas() {
    assert_claims(&[
        "('art/hero.png'):get_file():get_basename():capitalize() == 'Hero'",
        "('Éa'):to_lower() == 'éa' and ('Éa'):length() == 2 and ('Éa'):len() == 3",
        "('ab'):find('b') == 2 and string.get_file == nil and ('').nothing == nil",
    ]);
}

#[test]
fn a_method_that_only_godot_has_says_so() {
    let lua = runtime();
    for (code, method) in [
        ("('a'):md5_text()", "String.md5_text"),
        ("AABB():get_support(Vector3())", "AABB.get_support"),
        ("Dictionary():hash()", "Dictionary.hash"),
    ] {
        let message = format!("`{method}` exists only in Godot, and this host has no engine");
        assert_eq!(failure(&lua, code), message);
    }
}

#[test]
fn arithmetic_on_integers_declares_an_integer() {
    use VariantType::{Color, Float, Int, Vector2};
    let types: Vec<_> = Counts::MANIFEST.properties.iter().map(|it| it.ty).collect();
    assert_eq!(types, [Int, Int, Int, Float, Float, Vector2, Color]);
    let counts = Counts::new(&runtime()).unwrap();
    assert_eq!(
        [counts.sum(), counts.debt(), counts.rest()],
        [Ok(5), Ok(-6), Ok(1)]
    );
    assert_eq!(counts.half(), Ok(2.5));
}
