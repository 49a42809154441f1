//! The RON files of Zemeroth. Their newtypes are written in parentheses in some, and bare in one.

use std::collections::HashMap;

/// `objects.ron`.
pub type Objects = HashMap<Kind, Vec<Trait>>;
/// `sprites.ron`.
pub type Sprites = HashMap<String, Sprite>;
/// `agent_campaign_info.ron`.
pub type Recruits = HashMap<Kind, Recruit>;

loaded! {
    #[derive(Eq, Hash)]
    #[serde(transparent)]
    pub struct Kind(pub String);

    #[derive(Default)]
    pub struct Points(i32);

    pub struct Player(u8);

    pub struct Settings { font: std::path::PathBuf }

    pub enum Trait {
        Blocker(Blocker),
        Strength(Strength),
        Armor(Armor),
        Agent(Agent),
        Summoner(Summoner),
        Abilities(Abilities),
        PassiveAbilities(Vec<Passive>),
    }

    pub struct Blocker {
        #[serde(default)]
        weight: Weight,
    }

    #[derive(Default)]
    pub enum Weight { #[default] Normal, Heavy }

    pub struct Strength { strength: Points }
    pub struct Armor { armor: Points }
    pub struct Summoner { count: u32 }
    pub struct Abilities(Vec<Ability>);

    pub struct Agent {
        moves: Points,
        attacks: Points,
        jokers: Points,
        reactive_attacks: Points,
        attack_distance: Points,
        attack_strength: Points,
        attack_accuracy: Points,
        #[serde(default)]
        attack_break: Points,
        #[serde(default)]
        dodge: Points,
        weapon_type: Weapon,
        move_points: Points,
    }

    pub enum Weapon { Slash, Smash, Pierce, Claw }

    pub enum Ability {
        Jump, LongJump, Dash, Rage, Heal, GreatHeal, Knockback, Club, Summon, Bloodlust,
        Bomb, BombPush, BombFire, BombPoison, BombDemonic,
    }

    pub enum Passive { HeavyImpact, PoisonAttack, Regenerate, Burn, Poison, SpikeTrap }

    pub struct Sprite {
        paths: HashMap<String, String>,
        offset_x: f32,
        offset_y: f32,
        shadow_size_coefficient: f32,
        #[serde(default)]
        sub_tile_z: f32,
    }

    pub struct Recruit {
        cost: u32,
        #[serde(default)]
        upgrades: Vec<Kind>,
    }

    #[serde(rename = "Plan")]
    pub struct Campaign { initial_agents: Vec<Kind>, nodes: Vec<Battle> }

    pub struct Battle { scenario: Scenario, award: Award }

    #[derive(Default)]
    #[serde(default)]
    pub struct Award { recruits: Vec<Kind>, renown: i32 }

    pub struct Scenario { rocky_tiles_count: u32, randomized_objects: Vec<Group> }

    pub struct Group { owner: Option<Player>, typename: Kind, line: Option<Line>, count: u32 }

    pub enum Line { Front, Middle, Back }
}
