//! Properties and methods of an instance.

use prebake_lua::__private::collect_garbage;
use prebake_lua::{Dictionary, Level, PlainHost, Variant, Vector2};

use crate::{
    Bare, Faulty, Forms, FormsProperties, Lamp, Seen, Typed, failure, logged, run, runtime,
};

#[test]
fn a_class_of_every_form_runs() {
    let (lua, log) = logged(PlainHost::new());
    let lamp = Lamp::new(&lua).unwrap();
    let Variant::String(system) = run(&lua, "OS:get_name()") else {
        panic!("no name")
    };
    assert_eq!(
        system == "X11",
        cfg!(all(unix, not(target_vendor = "apple")))
    );
    assert_eq!(log.take(), [(Level::Info, format!("lit on\t{system}"))]);
    assert_eq!(lamp.label().unwrap(), "porch");
    assert_eq!(lamp.level().unwrap(), 5);
    lamp.smash().unwrap();
    assert_eq!(lamp.level().unwrap(), 0);
}

#[test]
fn accessors_behave_alike_from_rust_and_from_lua() {
    let lamp = Lamp::new(&runtime()).unwrap();
    let seen = Seen::default();
    let changes = seen.clone();
    lamp.dimmed()
        .connect(move |from: i64, to: i64| changes.borrow_mut().push([from, to]))
        .unwrap();
    lamp.set_level(6).unwrap();
    lamp.instance().set("level", 7).unwrap();
    // This is `self.level = 8`.
    lamp.instance()
        .call::<()>("set", &["level".into(), 8.into()])
        .unwrap();
    lamp.instance()
        .call::<()>("rawset", &["level".into(), 9.into()])
        .unwrap();
    assert_eq!(seen.take(), [[5, 6], [6, 7], [7, 8]]);
    lamp.smash().unwrap();
    assert_eq!(lamp.level().unwrap(), 0);
    assert_eq!(lamp.instance().call("rawget", &["level".into()]), Ok(9));
}

#[test]
fn a_method_that_is_an_accessor_runs_once_however_it_is_reached() {
    let forms = Forms::new(&runtime()).unwrap();
    forms.set_aliased(10.0).unwrap();
    assert_eq!(forms.aliased().unwrap(), 11.0);
    forms.store(20.5).unwrap();
    assert_eq!(forms.fetch().unwrap(), Variant::Float(21.5));
}

#[test]
fn methods_take_and_give_what_their_comments_say() {
    let lua = runtime();
    let forms = Forms::new(&lua).unwrap();
    assert_eq!(
        forms.greet("you", None).unwrap(),
        ("hello you".to_owned(), 1)
    );
    assert_eq!(forms.greet("you", Some(4)).unwrap().1, 4);
    assert_eq!(forms.dotted(1, 0.5).unwrap(), 1.5.into());
    assert_eq!(forms.double(4).unwrap(), 8.into());
    assert_eq!(
        forms
            .assigned(&[Variant::Nil, 1.into(), Variant::Nil])
            .unwrap(),
        3.into()
    );
    let some = forms
        .many(1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17)
        .unwrap();
    assert_eq!(
        some,
        Variant::Array([1, 14, 15, 17].map(Variant::Int).into())
    );
    assert_eq!(
        Bare::new(&lua).unwrap().instance().call("area", &[]),
        Ok(4.0)
    );
}

#[test]
fn an_int_comes_back_as_an_int() {
    let lua = runtime();
    assert_eq!(Typed::new(&lua).unwrap().same(1 << 53), Ok(1 << 53));
    let forms = Forms::new(&lua).unwrap();
    assert_eq!(forms.instance().get("count"), Ok(Variant::Int(3)));
    assert_eq!(forms.instance().get("positional"), Ok(Variant::Int(7)));
}

#[test]
fn each_instance_has_its_own_copy_of_a_default() {
    let lua = runtime();
    let code = "local class = GD.load('res://forms.lua')
        local a, b = class:new(), class:new()
        a.stock.crates[1], a.offset.x = 9, 9
        a.path:append(3)
        return b.stock.crates[1] == 1 and b.offset.x == 1 and #b.path == 2
            and a.stock.crates[1] == 9";
    let forms = Forms::new(&lua).unwrap();
    assert_eq!(run(&lua, code), true.into());
    assert_eq!(forms.stock().unwrap().get("apples"), Some(&2.into()));
}

#[test]
fn properties_that_are_left_out_keep_their_defaults() {
    let offset = Vector2 { x: 3.0, y: 4.0 };
    let properties = FormsProperties {
        count: Some(8),
        offset: Some(offset),
        ..Default::default()
    };
    let forms = Forms::with_properties(&runtime(), &properties).unwrap();
    assert_eq!(forms.count(), Ok(8));
    assert_eq!(forms.offset(), Ok(offset));
    assert_eq!(forms.speed(), Ok(4.5));
    assert_ne!(forms.stock(), Ok(Dictionary::default()));
}

#[test]
fn dropping_a_handle_frees_its_instance() {
    let (lua, log) = logged(PlainHost::new());
    let faulty = Faulty::new(&lua).unwrap();
    let kept = faulty.instance().object();
    drop(faulty);
    assert_eq!(log.take(), [(Level::Info, "gone".to_owned())]);
    assert_eq!(
        kept.call::<()>("triple", &[1.into()])
            .unwrap_err()
            .message(),
        "this object has been freed"
    );
    assert_eq!(failure(&lua, "OS:free()"), "a singleton cannot be freed");

    let churn = || {
        for _ in 0..2_000 {
            Forms::new(&lua).unwrap();
        }
        collect_garbage(&lua).unwrap()
    };
    let before = churn();
    let after = churn();
    assert!(after < before + 20_000, "{before} bytes became {after}");
}
