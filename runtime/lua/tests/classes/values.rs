//! The variant types, across the boundary and in Lua.

use prebake_lua::{
    Aabb, Basis, Color, Dictionary, NodePath, PlainHost, Plane, Quat, Rect2, Rid, Transform,
    Transform2D, Variant, VariantType, Vector2, Vector3,
};

use crate::{Typed, assert_claims_in, failure, run, runtime, runtime_on};

const COLOR: Color = Color {
    r: 0.25,
    g: 0.5,
    b: 0.75,
    a: 1.0,
};

/// A host whose `OS:echo` gives back its argument, which so crosses the boundary both ways.
fn echoing_host() -> PlainHost {
    PlainHost::new().method("OS", "echo", |_, arguments| Ok(arguments[0].clone()))
}

fn v2(x: f32) -> Vector2 {
    Vector2 { x, y: x + 1.0 }
}

fn v3(x: f32) -> Vector3 {
    Vector3 {
        x,
        y: x + 1.0,
        z: x + 2.0,
    }
}

/// A value of each type but `Object`, whose components all differ, beside the same in Lua.
fn samples() -> Vec<(Variant, &'static str)> {
    [scalar_samples(), math_samples(), container_samples()].concat()
}

fn scalar_samples() -> Vec<(Variant, &'static str)> {
    vec![
        (Variant::Nil, "nil"),
        (true.into(), "true"),
        ((-7).into(), "-7"),
        (0.1.into(), "0.1"),
        ("é\0".into(), "'é\\0'"),
        (NodePath("a/b".into()).into(), "NodePath('a/b')"),
        (Rid(3).into(), "RID(3)"),
    ]
}

fn math_samples() -> Vec<(Variant, &'static str)> {
    let basis = Basis {
        x: v3(1.0),
        y: v3(4.0),
        z: v3(7.0),
    };
    vec![
        (v2(1.0).into(), "Vector2(1, 2)"),
        (
            Rect2 {
                position: v2(1.0),
                size: v2(3.0),
            }
            .into(),
            "Rect2(1, 2, 3, 4)",
        ),
        (v3(1.0).into(), "Vector3(1, 2, 3)"),
        (
            Transform2D {
                x: v2(1.0),
                y: v2(3.0),
                origin: v2(5.0),
            }
            .into(),
            "Transform2D(Vector2(1, 2), Vector2(3, 4), Vector2(5, 6))",
        ),
        (
            Plane {
                normal: v3(1.0),
                d: 4.0,
            }
            .into(),
            "Plane(1, 2, 3, 4)",
        ),
        (
            Quat {
                x: 1.0,
                y: 2.0,
                z: 3.0,
                w: 4.0,
            }
            .into(),
            "Quat(1, 2, 3, 4)",
        ),
        (
            Aabb {
                position: v3(1.0),
                size: v3(4.0),
            }
            .into(),
            "AABB(Vector3(1, 2, 3), Vector3(4, 5, 6))",
        ),
        (
            basis.into(),
            "Basis(Vector3(1, 2, 3), Vector3(4, 5, 6), Vector3(7, 8, 9))",
        ),
        (
            Transform {
                basis,
                origin: v3(10.0),
            }
            .into(),
            "Transform(Basis(Vector3(1, 2, 3), Vector3(4, 5, 6), Vector3(7, 8, 9)),
                Vector3(10, 11, 12))",
        ),
        (COLOR.into(), "Color(0.25, 0.5, 0.75)"),
    ]
}

fn container_samples() -> Vec<(Variant, &'static str)> {
    vec![
        (
            Dictionary(vec![
                (1.into(), v2(1.0).into()),
                ("size".into(), false.into()),
            ])
            .into(),
            "{ Vector2(1, 2), size = false }",
        ),
        (
            Variant::Array(vec![1.into(), "two".into()]),
            "Array(1, 'two')",
        ),
        (
            Variant::PoolByteArray(vec![0, 255]),
            "PoolByteArray(0, 255)",
        ),
        (Variant::PoolIntArray(vec![-1, 2]), "PoolIntArray(-1, 2)"),
        (
            Variant::PoolRealArray(vec![0.5, 2.0]),
            "PoolRealArray(0.5, 2)",
        ),
        (
            Variant::PoolStringArray(vec!["a".into()]),
            "PoolStringArray('a')",
        ),
        (vec![v2(1.0)].into(), "PoolVector2Array(Vector2(1, 2))"),
        (vec![v3(1.0)].into(), "PoolVector3Array(Vector3(1, 2, 3))"),
        (vec![COLOR].into(), "PoolColorArray(Color(0.25, 0.5, 0.75))"),
    ]
}

#[test]
fn every_type_goes_there_and_back() {
    let lua = runtime();
    let typed = Typed::new(&lua).unwrap();
    let mut seen = vec![VariantType::Object];
    for (value, code) in samples() {
        assert_eq!(run(&lua, code), value, "{code}");
        assert_eq!(typed.echo(value.clone()).unwrap(), value);
        seen.push(value.ty());
    }
    let object = Variant::from(typed.instance().object());
    assert_eq!(typed.echo(object.clone()).unwrap(), object);
    assert!(VariantType::ALL.len() == 27 && VariantType::ALL.iter().all(|ty| seen.contains(ty)));
    let area = Rect2 {
        position: v2(1.5),
        size: v2(3.5),
    };
    assert_eq!(
        typed.pick(area, &["size".into(), "y".into()]).unwrap(),
        4.5.into()
    );
}

#[test]
fn a_typed_property_starts_at_its_zero_value() {
    let typed = Typed::new(&runtime()).unwrap();
    for property in Typed::MANIFEST.properties {
        let value: Variant = typed.instance().get(property.name).unwrap();
        assert_eq!(
            value == Variant::Nil,
            property.ty == VariantType::Object,
            "{}",
            property.name
        );
    }
    assert_eq!(typed.a_bool(), Ok(false));
    assert_eq!(typed.a_int(), Ok(0));
    assert_eq!(typed.a_float(), Ok(0.0));
    assert_eq!(typed.a_string(), Ok(String::new()));
    assert_eq!(typed.a_vector3(), Ok(Vector3::default()));
    assert_eq!(typed.a_poolbytearray(), Ok(vec![]));
    assert_eq!(
        typed.a_quat(),
        Ok(Quat {
            x: 0.0,
            y: 0.0,
            z: 0.0,
            w: 1.0
        })
    );
}

#[test]
fn value_types_have_their_operators() {
    let lua = runtime();
    run(
        &lua,
        "function near(a, b) return a:distance_to(b) < 1e-9 end QUARTER = math.pi / 2",
    );
    let claims = [
        "Vector2(1, 2) * 2 + Vector2.UP == Vector2(2, 3)",
        "2 * Vector2.ONE / 4 == Vector2(0.5, 0.5)",
        "-Vector3(1, 2, 3) == Vector3(-1, -2, -3)",
        "Vector2(1, 2) ~= Vector2(1, 3) and Vector2(1, 2) < Vector2(1, 3)",
        "Vector2(3, 4):length() == 5 and Vector2():normalized() == Vector2.ZERO",
        "Vector3(1, 0, 0):cross(Vector3(0, 1, 0)) == Vector3(0, 0, 1)",
        "Vector2(0, 0):move_toward(Vector2(0, 9), 2) == Vector2(0, 2)",
        "near(Quat(Vector3.UP, QUARTER) * Quat(Vector3.UP, QUARTER) * Vector3(1, 0, 0),
            Vector3(-1, 0, 0))",
        "near(Transform(Basis(Vector3.UP, QUARTER), Vector3(0, 5, 0))
            * Transform.IDENTITY * Vector3(1, 0, 0), Vector3(0, 5, -1))",
        "near(Transform2D(QUARTER, Vector2(1, 0)) * Transform2D(0, Vector2(2, 0)) * Vector2(),
            Vector2(1, 2))",
        "Rect2(0, 0, 2, 2):has_point(Vector2(1, 0))",
        "not Rect2(0, 0, 2, 2):intersects(Rect2(2, 0, 1, 1))",
        "Color('#ff0000') == Color(1, 0, 0) and Color(1, 1, 1) * 0.5 == Color(0.5, 0.5, 0.5, 0.5)",
        "Plane(0, 1, 0, 2):distance_to(Vector3(0, 5, 0)) == 3",
        "Array(5, 6)[1] == 5 and Array(5, 6):get(1) == 6 and (Array(1) + Array(2)):size() == 2",
        "local a = Array(3, 2, 1) a:sort() a:erase(2) a:push_front(0)
            return a:pop_front() + a:front() + a:back() == 4",
        "local d = Dictionary { a = 1 } local c = d:duplicate() d:clear()
            return d:empty() and c:get('a') + c:get('size', 2) == 3",
        "'at ' .. Vector2(1, 2) == 'at (1, 2)' and int(2.7) == 2 and math.clamp(5, 0, 1) == 1",
    ];
    assert_claims_in(&lua, &claims);
}

#[test]
fn a_value_that_cannot_cross_is_an_error() {
    let lua = runtime();
    assert!(
        failure(&lua, "local loop = {} loop.again = loop return loop").contains("holds itself")
    );
    assert_eq!(failure(&lua, "PoolByteArray(256)"), "256 does not fit `u8`");
    let foreign = Typed::new(&runtime()).unwrap();
    let error = Typed::new(&lua)
        .unwrap()
        .echo(foreign.instance().object())
        .unwrap_err();
    assert_eq!(error.message(), "this object belongs to another runtime");
}

#[test]
fn nil_in_a_container_is_null_and_is_not_lost() {
    let lua = runtime_on(echoing_host());
    let list = Variant::Array(vec![Variant::Nil, 1.into(), Variant::Nil]);
    assert_eq!(run(&lua, "OS:echo(Array(nil, 1, Object.null))"), list);
    assert_eq!(
        run(&lua, "OS:echo({ key = Object.null }).key == Object.null"),
        true.into()
    );
}

#[test]
fn vector_arithmetic_takes_a_number_on_either_side() {
    let all = "Vector3(8, 4, 2) / 2 == Vector3(4, 2, 1) and 8 / Vector2(2, 4) == Vector2(4, 2) \
        and Vector3(1, 2, 3) * Vector3(4, 5, 6) - 1 == Vector3(3, 9, 17)";
    assert_eq!(run(&runtime(), all), true.into());
}

#[test]
fn a_plain_list_is_an_array_and_a_dictionary_stays_one() {
    let lua = runtime_on(echoing_host());
    assert_eq!(
        run(&lua, "{ 'x', 'y' }"),
        Variant::Array(vec!["x".into(), "y".into()])
    );
    let numbered = Dictionary(vec![(1.into(), "x".into())]);
    assert_eq!(run(&lua, "OS:echo(Dictionary { 'x' })"), numbered.into());
    assert_eq!(
        ["{}", "{ [2] = 'y' }"].map(|code| run(&lua, code).ty()),
        [VariantType::Dictionary; 2]
    );
}

#[test]
fn a_value_equals_itself_after_the_host_has_rounded_it() {
    let lua = runtime_on(echoing_host());
    let claims = [
        "OS:echo(Vector2(0.1, 0.2)) == Vector2(0.1, 0.2)",
        "OS:echo(Color(0.1, 0.2, 0.3)) == Color(0.1, 0.2, 0.3)",
        "OS:echo(Transform2D(0.1, Vector2(0.3))) == Transform2D(0.1, Vector2(0.3))",
        "local a = Vector2(0.1, 2) return not (OS:echo(a) < a or a < OS:echo(a))",
        "Vector2(0.1, 0) ~= Vector2(0.10000002, 0)",
    ];
    assert_claims_in(&lua, &claims);
}

#[test]
fn an_array_loses_no_item() {
    let lua = runtime();
    assert_eq!(
        run(&lua, "Array({ name = 'sword' })[1].name"),
        "sword".into()
    );
    assert_eq!(
        run(&lua, "#Array({ 1, 2 }) == 2 and #Array({}) == 0"),
        true.into()
    );
    for at in [0, 9] {
        let code = format!("local a = Array(1, 2) a[{at}] = 3 return a");
        let expected = format!("an array of 2 has an item at [{at}]");
        assert!(failure(&lua, &code).starts_with(&expected), "{code}");
    }
}

#[test]
fn containers_print_their_content_in_order() {
    let lua = runtime();
    let tiles = "local d = Dictionary { a = Array(1, 2), [3] = true }
        for _, x in ipairs { 10, -1, 2 } do d[Vector2(x, 0)] = x end
        d.own = d
        return tostring(d)";
    let expected = "{3:true, a:[1, 2], own:{...}, (-1, 0):-1, (2, 0):2, (10, 0):10}";
    assert_eq!(run(&lua, tiles), expected.into());
}

#[test]
#[cfg_attr(feature = "luajit", ignore = "LuaJIT has no `__pairs`")]
fn changing_a_key_from_pairs_leaves_the_dictionary_as_it_is() {
    let code = "local d = Dictionary { [Vector2(1, 2)] = 'a' }
        for key, value in pairs(d) do key.x = 9 seen = value end
        return seen .. d";
    assert_eq!(run(&runtime(), code), "a{(1, 2):a}".into());
}

#[test]
fn a_misused_value_names_the_cause() {
    let lua = runtime();
    for (code, cause) in [
        ("Array(1).append(2)", "a method is called with `:`"),
        ("Vector2(3, 4).length()", "a method is called with `:`"),
        ("('abc'):begins_with(5)", "of the wrong type"),
        ("Vector2():distance_to(Vector3())", "a Vector3 and Vector2"),
        (
            "local r = Rect2() r.size.x = 'a' return r",
            "`Vector2.x` cannot hold a Lua string",
        ),
    ] {
        let message = failure(&lua, code);
        assert!(message.contains(cause), "{code}: {message}");
    }
}
