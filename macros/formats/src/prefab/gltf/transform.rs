//! A node's transform, from its parts or from its matrix.

use std::array::from_fn;

use prebake_syntax::{Diagnostic, Diagnostics, Lint, Value};

use crate::prefab::{Scene, scene};

type Vector = [f64; 3];

/// How far from a right angle two axes may be, as a cosine. Exporters round to a few digits.
const SHEAR: f64 = 1e-3;

pub(super) fn read(node: &Value, diagnostics: &mut Diagnostics) -> Scene {
    let mut scene = Scene::IDENTITY;
    if let Some(matrix) = node.get("matrix")
        && let Some(numbers) = numbers(Some(matrix), diagnostics)
    {
        let is_exact;
        (scene, is_exact) = decompose(numbers);
        if !is_exact {
            let error = Diagnostic::new(
                matrix.span,
                "this matrix is not a translation, a rotation and a scale",
            );
            diagnostics.push(
                error
                    .help("apply the node's transform before exporting")
                    .lint(Lint::ShearedMatrix),
            );
        }
        return scene;
    }
    scene.translation = numbers(node.get("translation"), diagnostics).unwrap_or(scene.translation);
    scene.rotation = numbers(node.get("rotation"), diagnostics).unwrap_or(scene.rotation);
    scene.scale = numbers(node.get("scale"), diagnostics).unwrap_or(scene.scale);
    if let Some(rotation) = node.get("rotation").filter(|_| scene.rotation == [0.0; 4]) {
        diagnostics.push(scene::no_rotation(rotation));
    }
    scene
}

fn numbers<const N: usize>(
    value: Option<&Value>,
    diagnostics: &mut Diagnostics,
) -> Option<[f32; N]> {
    let value = value?;
    let items = value
        .as_list()
        .and_then(<[_]>::as_array::<N>)
        .ok_or_else(|| value.mismatch(&format!("{N} numbers")));
    let read = |item| {
        scene::number(item).unwrap_or_else(|mistake| {
            if let Some(mistake) = mistake {
                diagnostics.push(mistake);
            }
            1.0
        })
    };
    match items {
        Ok(items) => Some(items.each_ref().map(read)),
        Err(mistake) => diagnostics.take(Err(mistake)),
    }
}

/// The scene nearest to a matrix of columns, and whether it is the same. A mirror negates the x scale.
#[expect(
    clippy::cast_possible_truncation,
    reason = "rounding to `f32` is the purpose"
)]
fn decompose(matrix: [f32; 16]) -> (Scene, bool) {
    let columns: [Vector; 3] = from_fn(|column| from_fn(|row| matrix[4 * column + row].into()));
    let mut scale = columns.map(|column| dot(column, column).sqrt());
    if dot(cross(columns[0], columns[1]), columns[2]) < 0.0 {
        scale[0] = -scale[0];
    }
    let given: [Option<Vector>; 3] =
        from_fn(|axis| (scale[axis] != 0.0).then(|| columns[axis].map(|part| part / scale[axis])));
    let axes = complete(given);
    let is_exact = (0..3).all(|axis| dot(axes[axis], axes[(axis + 1) % 3]).abs() < SHEAR)
        && [3, 7, 11]
            .iter()
            .all(|&last| f64::from(matrix[last]).abs() < SHEAR)
        && (f64::from(matrix[15]) - 1.0).abs() < SHEAR;
    let scene = Scene {
        scale: scale.map(|part| part as f32),
        rotation: quaternion(axes).map(|part| part as f32),
        translation: [matrix[12], matrix[13], matrix[14]],
        up: None,
    };
    (scene, is_exact)
}

/// Gives a direction to each axis that is scaled to nothing.
fn complete(mut axes: [Option<Vector>; 3]) -> [Vector; 3] {
    let known = axes.iter().position(Option::is_some).unwrap_or(0);
    let first = *axes[known].get_or_insert([1.0, 0.0, 0.0]);
    let [next, last] = [(known + 1) % 3, (known + 2) % 3];
    let aside = if first[2].abs() < 0.9 {
        [0.0, 0.0, 1.0]
    } else {
        [0.0, 1.0, 0.0]
    };
    let second = axes[next].unwrap_or_else(|| unit(cross(axes[last].unwrap_or(aside), first)));
    axes[next] = Some(second);
    axes.map(|axis| axis.unwrap_or_else(|| unit(cross(first, second))))
}

/// The rotation that takes x, y and z to these axes.
fn quaternion([x, y, z]: [Vector; 3]) -> [f64; 4] {
    // Each row is the quaternion times four of one of its parts. The largest part divides best.
    let rows = [
        [
            1.0 + x[0] - y[1] - z[2],
            x[1] + y[0],
            x[2] + z[0],
            y[2] - z[1],
        ],
        [
            x[1] + y[0],
            1.0 - x[0] + y[1] - z[2],
            y[2] + z[1],
            z[0] - x[2],
        ],
        [
            x[2] + z[0],
            y[2] + z[1],
            1.0 - x[0] - y[1] + z[2],
            x[1] - y[0],
        ],
        [
            y[2] - z[1],
            z[0] - x[2],
            x[1] - y[0],
            1.0 + x[0] + y[1] + z[2],
        ],
    ];
    unit(
        rows[(0..4)
            .max_by(|&a, &b| rows[a][a].total_cmp(&rows[b][b]))
            .unwrap_or(3)],
    )
}

fn dot<const N: usize>(a: [f64; N], b: [f64; N]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

fn cross(a: Vector, b: Vector) -> Vector {
    from_fn(|axis| a[(axis + 1) % 3] * b[(axis + 2) % 3] - a[(axis + 2) % 3] * b[(axis + 1) % 3])
}

fn unit<const N: usize>(vector: [f64; N]) -> [f64; N] {
    let length = dot(vector, vector).sqrt().max(f64::MIN_POSITIVE);
    vector.map(|part| part / length)
}
