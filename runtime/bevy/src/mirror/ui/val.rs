//! A length in the UI.

use bevy_ui::Val;

use crate::mirror::measure::lengths;

lengths! {
    Val {
        Px = "px", Percent = "%", Vw = "vw", Vh = "vh", VMin = "vmin", VMax = "vmax", Em = "em",
        Rem = "rem",
    } or Auto
}
