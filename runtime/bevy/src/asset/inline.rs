//! Assets that a file writes out in place of a path: shapes, materials and atlases.
//!
//! Equal values are one asset even where they are written twice, which lets Bevy batch them.

use std::any::TypeId;
use std::marker::PhantomData;

use bevy_asset::{Asset, Assets, Handle, UntypedAssetId, VisitAssetDependencies};
use bevy_ecs::prelude::Resource;
use bevy_platform::collections::HashMap;
use prebake::__private::{Tape, Ty};
use prebake::FromAsset;

use super::shared::{self, WeakHandle};

/// A handle to the `A` that is made of a `Def`.
pub struct Inline<Def, A: Asset = Def>(pub Handle<A>, PhantomData<Def>);

/// What tells a value from others.
#[derive(PartialEq, Eq, Hash)]
struct Content {
    asset: TypeId,
    words: &'static [u32],
    /// The files that it names. The words only number those, and each tape does so anew.
    files: Vec<UntypedAssetId>,
}

#[derive(Resource, Default)]
struct Contents(HashMap<Content, WeakHandle>);

impl<Via, Def, A: Asset> FromAsset<Via> for Inline<Def, A>
where
    Def: FromAsset<Via> + VisitAssetDependencies + Into<A>,
{
    const TY: Ty = Ty::Same(Def::SCHEMA);

    #[inline]
    fn read(tape: &mut Tape<'_>) -> Self {
        Self(
            shared::by_place(tape, by_content::<Via, Def, A>),
            PhantomData,
        )
    }
}

#[cold]
fn by_content<Via, Def, A: Asset>(tape: &mut Tape<'_>) -> Handle<A>
where
    Def: FromAsset<Via> + VisitAssetDependencies + Into<A>,
{
    let words = tape.rest();
    let def = Def::read(tape);
    let mut content = Content {
        asset: TypeId::of::<A>(),
        words: &words[..words.len() - tape.rest().len()],
        files: Vec::new(),
    };
    def.visit_dependencies(&mut |file| content.files.push(file));

    let world = shared::world::<A>(tape);
    let contents = world.get_resource_or_init::<Contents>();
    if let Some(handle) = contents.0.get(&content).and_then(WeakHandle::upgrade) {
        return handle;
    }
    let handle = world.resource_mut::<Assets<A>>().add(def);
    let contents = &mut world.resource_mut::<Contents>().into_inner().0;
    // A file that is loaded again has a new id, so without this the map would grow for ever.
    if contents.len() == contents.capacity() {
        contents.retain(|_, handle| handle.is_alive());
    }
    contents.insert(content, WeakHandle::new(&handle));
    handle
}
