//! Rust types for Ant's `.material` and `.texture` files.
//!
//! They serialise under the files' own keys, so that a test can compare the two.

#![allow(
    missing_docs,
    reason = "each mirrors the part of a file that has its name"
)]

use std::collections::BTreeMap;

use prebake::FromAsset;
use serde::Serialize;

use crate::ant::File;

type OptionalStr = Option<&'static str>;

assets! {
    pub struct Material {
        fx: Fx,
        properties: Option<BTreeMap<String, Property>>,
        state: Option<Shared<State>>,
        stencil: Option<Stencil>,
    }

    /// Written in place, or in another file.
    #[asset(untagged)]
    #[serde(untagged)]
    pub enum Shared<T> { Here(T), File(File) }

    pub struct Fx {
        vs: Option<File>,
        fs: Option<File>,
        cs: Option<File>,
        depth: Option<File>,
        vs_code: OptionalStr,
        fs_code: OptionalStr,
        shader_type: OptionalStr,
        macros: Option<Vec<String>>,
        setting: Option<Shared<Setting>>,
        varyings: Option<Shared<BTreeMap<String, Varying>>>,
        varying_path: Option<File>,
    }
    pub struct Setting {
        lighting: Switch,
        cast_shadow: Option<Switch>,
        receive_shadow: Option<Switch>,
        shadow_alpha_mask: Option<Switch>,
        subsurface: Option<Switch>,
        no_predepth: Option<bool>,
    }
    pub enum Switch { On, Off }

    #[asset(untagged)]
    #[serde(untagged)]
    pub enum Varying {
        Plain(String),
        Packed { r#type: String, bind: String, pack_from_quat: bool },
    }

    #[asset(untagged)]
    #[serde(untagged)]
    pub enum Property {
        Vector(Vec<f32>),
        Vectors(Vec<[f32; 4]>),
        Texture { stage: u8, texture: File, sampler: OptionalStr },
        Image { stage: u8, image: String, mip: u8, access: String },
        Buffer { stage: u8, buffer: String, access: String },
    }

    pub struct Texture {
        path: Option<File>,
        r#type: OptionalStr,
        colorspace: String,
        sampler: BTreeMap<String, String>,
        compress: Option<Compress>,
        format: OptionalStr,
        size: Option<[u16; 2]>,
        maxsize: Option<Loose>,
        mipmap: Option<Loose>,
        dynamic: Option<bool>,
        equirect: Option<bool>,
        gray2rgb: Option<bool>,
        noresize: Option<bool>,
        normalmap: Option<bool>,
        #[asset(rename = "build_irradianceSH")]
        #[serde(rename = "build_irradianceSH")]
        build_irradiance: Option<bool>,
    }
    pub struct Compress { android: String, ios: String, windows: String }

    /// A value that the files write in several ways.
    #[asset(untagged)]
    #[serde(untagged)]
    pub enum Loose { Switch(bool), Number(u16), Text(String) }
}

#[derive(FromAsset, Serialize)]
#[asset(rename_all = "SCREAMING_SNAKE_CASE")]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
pub struct State {
    alpha_ref: Option<u8>,
    blend: OptionalStr,
    cull: OptionalStr,
    depth_test: OptionalStr,
    lineaa: Option<bool>,
    msaa: Option<bool>,
    pt: OptionalStr,
    write_mask: String,
}

#[derive(FromAsset, Serialize)]
#[asset(rename_all = "SCREAMING_SNAKE_CASE")]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
pub struct Stencil {
    func_ref: u8,
    func_rmask: u8,
    op_fail_s: String,
    op_fail_z: String,
    op_pass_z: String,
    test: String,
}
