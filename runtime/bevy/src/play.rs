//! Plays one clip on a model, which in Bevy takes a graph, a node and a search for the player.
//!
//! A prefab's root exists before its nodes do. So whichever comes later finds the other: [`Play`]
//! looks down for players, and a model's player looks up.

use bevy_animation::graph::{AnimationGraph, AnimationGraphHandle, AnimationNodeIndex};
use bevy_animation::{AnimationClip, AnimationPlayer, AnimationTargetId, RepeatAnimation};
use bevy_asset::{AssetId, Assets, Handle};
use bevy_ecs::lifecycle::HookContext;
use bevy_ecs::prelude::*;
use bevy_ecs::world::DeferredWorld;
use bevy_platform::collections::HashMap;
use prebake::FromAsset;

use crate::asset::shared::WeakHandle;
use crate::mirror::mirror;

/// Plays a clip on each `AnimationPlayer` at or below its entity, except those that have a `Play`
/// nearer to them.
///
/// In a prefab it is `play: "./fox.glb#Run"`, or `play: {clip: "./fox.glb#Run" speed: 2}`. Insert
/// another to change the clip, and remove it to stop.
#[derive(Component, Clone, Debug, PartialEq)]
#[component(immutable, on_insert = update_below, on_remove = update_below)]
#[non_exhaustive]
pub struct Play {
    /// What to play.
    pub clip: Handle<AnimationClip>,
    /// How fast, where 1 is as it was made.
    pub speed: f32,
    /// How often.
    pub repeat: RepeatAnimation,
}

impl Play {
    /// Plays `clip` for ever, at its own speed.
    #[must_use]
    pub fn new(clip: Handle<AnimationClip>) -> Self {
        Self {
            clip,
            speed: 1.0,
            repeat: RepeatAnimation::Forever,
        }
    }
}

mirror! {
    enum RepeatAnimation { Never, Count(times: u32), Forever }
}

/// How a file writes a [`Play`].
#[derive(FromAsset)]
#[asset(untagged)]
enum Written {
    Clip(Handle<AnimationClip>),
    Options(PlayOptions),
}

#[derive(FromAsset)]
struct PlayOptions {
    clip: Handle<AnimationClip>,
    speed: Option<f32>,
    repeat: Option<RepeatAnimation>,
}

mirror! {
    type Play = Written => |written| match written {
        Written::Clip(clip) => Self::new(clip),
        Written::Options(options) => Self {
            clip: options.clip,
            speed: options.speed.unwrap_or(1.0),
            repeat: options.repeat.unwrap_or(RepeatAnimation::Forever),
        },
    };
}

/// Marks the node that a model's clips are played on.
#[derive(Component, FromAsset, Debug)]
#[component(on_add = update_player)]
#[require(AnimationPlayer)]
pub struct ModelPlayer;

/// The id by which a clip knows the node that these names lead to.
pub fn target(names: Vec<&'static str>) -> AnimationTargetId {
    names.into_iter().collect()
}

fn update_player(mut world: DeferredWorld<'_>, HookContext { entity, .. }: HookContext) {
    world.commands().queue(move |world: &mut World| {
        if let Some(play) = nearest(world, entity) {
            start(world, entity, &play);
        }
    });
}

fn update_below(mut world: DeferredWorld<'_>, HookContext { entity, .. }: HookContext) {
    world.commands().queue(move |world: &mut World| {
        let play = nearest(world, entity);
        for player in players(world, entity) {
            match &play {
                Some(play) => start(world, player, play),
                None => _ = world.entity_mut(player).insert(AnimationPlayer::default()),
            }
        }
    });
}

/// The `Play` of an entity, or else of the nearest above it.
fn nearest(world: &World, entity: Entity) -> Option<Play> {
    let parent = |&child: &Entity| world.get(child).map(ChildOf::parent);
    let mut upwards = std::iter::successors(Some(entity), parent);
    upwards.find_map(|entity| world.get(entity)).cloned()
}

/// The players at or below `top`, with no `Play` in between.
fn players(world: &World, top: Entity) -> Vec<Entity> {
    let mut players = Vec::new();
    let mut pending = vec![top];
    while let Some(entity) = pending.pop() {
        if world.get::<AnimationPlayer>(entity).is_some() {
            players.push(entity);
        }
        let children = world.get::<Children>(entity).into_iter().flatten();
        pending.extend(children.filter(|&&child| world.get::<Play>(child).is_none()));
    }
    players
}

/// The graph of each clip that is playing, and the clip's node in it.
#[derive(Resource, Default)]
struct Graphs(HashMap<AssetId<AnimationClip>, (WeakHandle, AnimationNodeIndex)>);

fn graph(
    world: &mut World,
    clip: &Handle<AnimationClip>,
) -> (AnimationGraphHandle, AnimationNodeIndex) {
    if let Some((graph, node)) = world.get_resource_or_init::<Graphs>().0.get(&clip.id())
        && let Some(graph) = graph.upgrade()
    {
        return (AnimationGraphHandle(graph), *node);
    }
    let (graph, node) = AnimationGraph::from_clip(clip.clone());
    let graph = world.resource_mut::<Assets<AnimationGraph>>().add(graph);
    let graphs = &mut world.resource_mut::<Graphs>().into_inner().0;
    graphs.retain(|_, (graph, _)| graph.is_alive());
    graphs.insert(clip.id(), (WeakHandle::new(&graph), node));
    (AnimationGraphHandle(graph), node)
}

fn start(world: &mut World, entity: Entity, play: &Play) {
    let (graph, node) = graph(world, &play.clip);
    let mut player = AnimationPlayer::default();
    let animation = player.play(node);
    animation.set_speed(play.speed).set_repeat(play.repeat);
    if let Ok(mut entity) = world.get_entity_mut(entity) {
        entity.insert((graph, player));
    }
}
