//! The JSON of the Rust roguelike tutorial. One set of types reads both of its chapters.

use std::collections::HashMap;

type Effects = HashMap<String, String>;

loaded! {
    pub struct Spawns {
        items: Vec<Item>,
        mobs: Vec<Mob>,
        props: Vec<Prop>,
        spawn_table: Vec<Chance>,
        #[serde(default)]
        loot_tables: Vec<Loot>,
        #[serde(default, rename = "faction_table")]
        factions: Vec<Faction>,
        #[serde(default)]
        spells: Vec<Spell>,
        #[serde(default)]
        weapon_traits: Vec<WeaponTrait>,
    }

    pub struct Thing { name: String, renderable: Option<Look> }

    pub struct Look {
        glyph: char,
        fg: String,
        bg: String,
        order: i32,
        x_size: Option<u8>,
        y_size: Option<u8>,
    }

    pub struct Item {
        #[serde(flatten)]
        thing: Thing,
        consumable: Option<Consumable>,
        weapon: Option<Weapon>,
        shield: Option<Shield>,
        wearable: Option<Wearable>,
        initiative_penalty: Option<f32>,
        weight_lbs: Option<f32>,
        base_value: Option<f32>,
        vendor_category: Option<String>,
        magic: Option<Magic>,
        attributes: Option<Attributes>,
        template_magic: Option<Template>,
    }

    pub struct Consumable { effects: Effects, charges: Option<u8> }
    pub struct Shield { defense_bonus: i32 }
    pub struct Wearable { slot: String, armor_class: f32 }
    pub struct Magic { class: String, naming: String }

    #[serde(untagged)]
    pub enum Weapon {
        Rolled { range: String, attribute: String, base_damage: String, hit_bonus: i32 },
        Fixed { range: String, power_bonus: i32 },
    }

    pub struct Template {
        unidentified_name: String,
        bonus_min: i32,
        bonus_max: i32,
        include_cursed: bool,
    }

    pub struct Attributes { might: Option<i32>, fitness: Option<i32>, intelligence: Option<i32> }

    pub struct Mob {
        name: String,
        renderable: Look,
        blocks_tile: bool,
        vision_range: u8,
        #[serde(alias = "ai")]
        movement: String,
        quips: Option<Vec<String>>,
        attributes: Attributes,
        skills: Option<HashMap<String, i32>>,
        level: Option<u8>,
        equipped: Option<Vec<String>>,
        natural: Option<Natural>,
        loot_table: Option<String>,
        light: Option<Light>,
        faction: Option<String>,
        gold: Option<String>,
        vendor: Option<Vec<String>>,
        abilities: Option<Vec<Cast>>,
        on_death: Option<Vec<Cast>>,
    }

    pub struct Natural { armor_class: i32, attacks: Vec<Attack> }
    pub struct Attack { name: String, hit_bonus: i32, damage: String }
    pub struct Light { range: u8, color: String }
    pub struct Cast { spell: String, chance: f32, range: f32, min_range: f32 }

    pub struct Prop {
        #[serde(flatten)]
        thing: Thing,
        hidden: bool,
        blocks_tile: Option<bool>,
        blocks_visibility: Option<bool>,
        door_open: Option<bool>,
        entry_trigger: Option<Trigger>,
        light: Option<Light>,
    }

    pub struct Trigger { effects: Effects }

    pub struct Chance {
        name: String,
        weight: i32,
        min_depth: i32,
        max_depth: i32,
        add_map_depth_to_weight: Option<bool>,
    }

    pub struct Loot { name: String, drops: Vec<Dropped> }
    pub struct Dropped { name: String, weight: i32 }
    pub struct Faction { name: String, responses: HashMap<String, String> }
    pub struct Spell { name: String, mana_cost: u8, effects: Effects }
    pub struct WeaponTrait { name: String, effects: Effects }
}
