//! The constants of Godot 3's value types, such as `Vector2.UP` and `Color.orange`.

use alloc::vec::Vec;

use super::VariantType;

/// Each constant with its type, its name, and the numbers of its fields in their order.
pub fn values() -> impl Iterator<Item = (VariantType, &'static str, Vec<f32>)> {
    let colors = COLORS.iter().map(|&(name, [r, g, b])| {
        let channels = [r, g, b, 100].map(|percent| f32::from(percent) / 100.0);
        (VariantType::Color, name, channels.to_vec())
    });
    let others = OTHERS
        .iter()
        .map(|&(ty, name, numbers)| (ty, name, numbers.to_vec()));
    others.chain(colors)
}

#[rustfmt::skip]
const OTHERS: &[(VariantType, &str, &[f32])] = {
    use VariantType::{Basis, Color, Plane, Quat, Transform, Transform2D, Vector2, Vector3};
    &[
        (Vector2, "ZERO", &[0.0, 0.0]),
        (Vector2, "ONE", &[1.0, 1.0]),
        (Vector2, "LEFT", &[-1.0, 0.0]),
        (Vector2, "RIGHT", &[1.0, 0.0]),
        (Vector2, "UP", &[0.0, -1.0]),
        (Vector2, "DOWN", &[0.0, 1.0]),
        (Vector3, "ZERO", &[0.0, 0.0, 0.0]),
        (Vector3, "ONE", &[1.0, 1.0, 1.0]),
        (Vector3, "LEFT", &[-1.0, 0.0, 0.0]),
        (Vector3, "RIGHT", &[1.0, 0.0, 0.0]),
        (Vector3, "UP", &[0.0, 1.0, 0.0]),
        (Vector3, "DOWN", &[0.0, -1.0, 0.0]),
        (Vector3, "FORWARD", &[0.0, 0.0, -1.0]),
        (Vector3, "BACK", &[0.0, 0.0, 1.0]),
        (Quat, "IDENTITY", &[0.0, 0.0, 0.0, 1.0]),
        (Vector2, "INF", &[f32::INFINITY; 2]),
        (Vector3, "INF", &[f32::INFINITY; 3]),
        (Plane, "PLANE_YZ", &[1.0, 0.0, 0.0, 0.0]),
        (Plane, "PLANE_XZ", &[0.0, 1.0, 0.0, 0.0]),
        (Plane, "PLANE_XY", &[0.0, 0.0, 1.0, 0.0]),
        (Transform2D, "IDENTITY", &[1.0, 0.0, 0.0, 1.0, 0.0, 0.0]),
        (Transform2D, "FLIP_X", &[-1.0, 0.0, 0.0, 1.0, 0.0, 0.0]),
        (Transform2D, "FLIP_Y", &[1.0, 0.0, 0.0, -1.0, 0.0, 0.0]),
        (Basis, "IDENTITY", &[1.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0]),
        (Basis, "FLIP_X", &[-1.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0]),
        (Basis, "FLIP_Y", &[1.0, 0.0, 0.0, 0.0, -1.0, 0.0, 0.0, 0.0, 1.0]),
        (Basis, "FLIP_Z", &[1.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, -1.0]),
        (Transform, "IDENTITY", &[1.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0]),
        (Transform, "FLIP_X", &[-1.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0]),
        (Transform, "FLIP_Y", &[1.0, 0.0, 0.0, 0.0, -1.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0]),
        (Transform, "FLIP_Z", &[1.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, -1.0, 0.0, 0.0, 0.0]),
        (Color, "transparent", &[1.0, 1.0, 1.0, 0.0]),
    ]
};

/// The opaque colours. The engine has X11's, rounded to whole percents.
#[rustfmt::skip]
const COLORS: &[(&str, [u8; 3])] = &[
    ("aliceblue", [94, 97, 100]), ("antiquewhite", [98, 92, 84]), ("aqua", [0, 100, 100]),
    ("aquamarine", [50, 100, 83]), ("azure", [94, 100, 100]), ("beige", [96, 96, 86]),
    ("bisque", [100, 89, 77]), ("black", [0, 0, 0]), ("blanchedalmond", [100, 92, 80]),
    ("blue", [0, 0, 100]), ("blueviolet", [54, 17, 89]), ("brown", [65, 16, 16]),
    ("burlywood", [87, 72, 53]), ("cadetblue", [37, 62, 63]), ("chartreuse", [50, 100, 0]),
    ("chocolate", [82, 41, 12]), ("coral", [100, 50, 31]), ("cornflower", [39, 58, 93]),
    ("cornsilk", [100, 97, 86]), ("crimson", [86, 8, 24]), ("cyan", [0, 100, 100]),
    ("darkblue", [0, 0, 55]), ("darkcyan", [0, 55, 55]), ("darkgoldenrod", [72, 53, 4]),
    ("darkgray", [66, 66, 66]), ("darkgreen", [0, 39, 0]), ("darkkhaki", [74, 72, 42]),
    ("darkmagenta", [55, 0, 55]), ("darkolivegreen", [33, 42, 18]), ("darkorange", [100, 55, 0]),
    ("darkorchid", [60, 20, 80]), ("darkred", [55, 0, 0]), ("darksalmon", [91, 59, 48]),
    ("darkseagreen", [56, 74, 56]), ("darkslateblue", [28, 24, 55]),
    ("darkslategray", [18, 31, 31]), ("darkturquoise", [0, 81, 82]), ("darkviolet", [58, 0, 83]),
    ("deeppink", [100, 8, 58]), ("deepskyblue", [0, 75, 100]), ("dimgray", [41, 41, 41]),
    ("dodgerblue", [12, 56, 100]), ("firebrick", [70, 13, 13]), ("floralwhite", [100, 98, 94]),
    ("forestgreen", [13, 55, 13]), ("fuchsia", [100, 0, 100]), ("gainsboro", [86, 86, 86]),
    ("ghostwhite", [97, 97, 100]), ("gold", [100, 84, 0]), ("goldenrod", [85, 65, 13]),
    ("gray", [75, 75, 75]), ("green", [0, 100, 0]), ("greenyellow", [68, 100, 18]),
    ("honeydew", [94, 100, 94]), ("hotpink", [100, 41, 71]), ("indianred", [80, 36, 36]),
    ("indigo", [29, 0, 51]), ("ivory", [100, 100, 94]), ("khaki", [94, 90, 55]),
    ("lavender", [90, 90, 98]), ("lavenderblush", [100, 94, 96]), ("lawngreen", [49, 99, 0]),
    ("lemonchiffon", [100, 98, 80]), ("lightblue", [68, 85, 90]), ("lightcoral", [94, 50, 50]),
    ("lightcyan", [88, 100, 100]), ("lightgoldenrod", [98, 98, 82]), ("lightgray", [83, 83, 83]),
    ("lightgreen", [56, 93, 56]), ("lightpink", [100, 71, 76]), ("lightsalmon", [100, 63, 48]),
    ("lightseagreen", [13, 70, 67]), ("lightskyblue", [53, 81, 98]),
    ("lightslategray", [47, 53, 60]), ("lightsteelblue", [69, 77, 87]),
    ("lightyellow", [100, 100, 88]), ("lime", [0, 100, 0]), ("limegreen", [20, 80, 20]),
    ("linen", [98, 94, 90]), ("magenta", [100, 0, 100]), ("maroon", [69, 19, 38]),
    ("mediumaquamarine", [40, 80, 67]), ("mediumblue", [0, 0, 80]), ("mediumorchid", [73, 33, 83]),
    ("mediumpurple", [58, 44, 86]), ("mediumseagreen", [24, 70, 44]),
    ("mediumslateblue", [48, 41, 93]), ("mediumspringgreen", [0, 98, 60]),
    ("mediumturquoise", [28, 82, 80]), ("mediumvioletred", [78, 8, 52]),
    ("midnightblue", [10, 10, 44]), ("mintcream", [96, 100, 98]), ("mistyrose", [100, 89, 88]),
    ("moccasin", [100, 89, 71]), ("navajowhite", [100, 87, 68]), ("navyblue", [0, 0, 50]),
    ("oldlace", [99, 96, 90]), ("olive", [50, 50, 0]), ("olivedrab", [42, 56, 14]),
    ("orange", [100, 65, 0]), ("orangered", [100, 27, 0]), ("orchid", [85, 44, 84]),
    ("palegoldenrod", [93, 91, 67]), ("palegreen", [60, 98, 60]), ("paleturquoise", [69, 93, 93]),
    ("palevioletred", [86, 44, 58]), ("papayawhip", [100, 94, 84]), ("peachpuff", [100, 85, 73]),
    ("peru", [80, 52, 25]), ("pink", [100, 75, 80]), ("plum", [87, 63, 87]),
    ("powderblue", [69, 88, 90]), ("purple", [63, 13, 94]), ("rebeccapurple", [40, 20, 60]),
    ("red", [100, 0, 0]), ("rosybrown", [74, 56, 56]), ("royalblue", [25, 41, 88]),
    ("saddlebrown", [55, 27, 7]), ("salmon", [98, 50, 45]), ("sandybrown", [96, 64, 38]),
    ("seagreen", [18, 55, 34]), ("seashell", [100, 96, 93]), ("sienna", [63, 32, 18]),
    ("silver", [75, 75, 75]), ("skyblue", [53, 81, 92]), ("slateblue", [42, 35, 80]),
    ("slategray", [44, 50, 56]), ("snow", [100, 98, 98]), ("springgreen", [0, 100, 50]),
    ("steelblue", [27, 51, 71]), ("tan", [82, 71, 55]), ("teal", [0, 50, 50]),
    ("thistle", [85, 75, 85]), ("tomato", [100, 39, 28]), ("turquoise", [25, 88, 82]),
    ("violet", [93, 51, 93]), ("webgray", [50, 50, 50]), ("webgreen", [0, 50, 0]),
    ("webmaroon", [50, 0, 0]), ("webpurple", [50, 0, 50]), ("wheat", [96, 87, 70]),
    ("white", [100, 100, 100]), ("whitesmoke", [96, 96, 96]), ("yellow", [100, 100, 0]),
    ("yellowgreen", [60, 80, 20]),
];
