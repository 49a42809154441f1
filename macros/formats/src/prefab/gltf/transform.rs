//! Reads a node's transform as a scene.
//!
//! glTF gives either a translation, a rotation and a scale, or a matrix. A scene has no matrix, so
//! that is decomposed, and reported if something such as a shear is lost.

use std::array::from_fn;

use prebake_syntax::{Diagnostic, Diagnostics, Lint, Value};

use crate::prefab::{Scene, scene};

type Vector = [f64; 3];

/// How far from a right angle two axes may be, as a cosine. Exporters round to a few digits.
const TOLERANCE: f64 = 1e-3;

/// Reads a node's transform. What has a mistake is reported and replaced.
pub(super) fn read(node: &Value, diagnostics: &mut Diagnostics) -> Scene {
    if let Some(matrix) = node.get("matrix")
        && let Some(numbers) = numbers(Some(matrix), diagnostics)
    {
        let (scene, is_exact) = decompose(numbers);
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
    let mut scene = Scene::IDENTITY;
    scene.translation = numbers(node.get("translation"), diagnostics).unwrap_or(scene.translation);
    scene.rotation = numbers(node.get("rotation"), diagnostics).unwrap_or(scene.rotation);
    scene.scale = numbers(node.get("scale"), diagnostics).unwrap_or(scene.scale);
    if let Some(rotation) = node.get("rotation").filter(|_| scene.rotation == [0.0; 4]) {
        diagnostics.push(scene::no_rotation(rotation));
    }
    scene
}

/// Reads a list of exactly `N` numbers. A bad item is reported, and counts as 1.
fn numbers<const N: usize>(
    value: Option<&Value>,
    diagnostics: &mut Diagnostics,
) -> Option<[f32; N]> {
    let value = value?;
    let Some(items) = value.as_list().and_then(<[_]>::as_array::<N>) else {
        diagnostics.push(value.mismatch(&format!("{N} numbers")));
        return None;
    };
    let mut numbers = [1.0; N];
    for (number, item) in numbers.iter_mut().zip(items) {
        match scene::number(item) {
            Ok(read) => *number = read,
            Err(Some(mistake)) => diagnostics.push(mistake),
            Err(None) => {}
        }
    }
    Some(numbers)
}

/// The scene nearest to a column-major matrix, and whether it is the same transform. A mirror
/// negates the x scale.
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
    let axes = complete_axes(given);
    let is_zero = |number: f64| number.abs() < TOLERANCE;
    let is_orthogonal = (0..3).all(|axis| is_zero(dot(axes[axis], axes[(axis + 1) % 3])));
    let [x, y, z, w] = from_fn(|column| f64::from(matrix[4 * column + 3]));
    let is_affine = [x, y, z, w - 1.0].into_iter().all(is_zero);
    let scene = Scene {
        scale: scale.map(|part| part as f32),
        rotation: quaternion(axes).map(|part| part as f32),
        translation: [matrix[12], matrix[13], matrix[14]],
        up: None,
    };
    (scene, is_orthogonal && is_affine)
}

/// Gives a direction to each axis that is scaled to nothing.
fn complete_axes(mut axes: [Option<Vector>; 3]) -> [Vector; 3] {
    let known = axes.iter().position(Option::is_some).unwrap_or(0);
    let first = *axes[known].get_or_insert([1.0, 0.0, 0.0]);
    let next = (known + 1) % 3;
    let last = (known + 2) % 3;
    // Any direction that is not parallel to the first will do.
    let aside = if first[2].abs() < 0.9 {
        [0.0, 0.0, 1.0]
    } else {
        [0.0, 1.0, 0.0]
    };
    let second = axes[next].unwrap_or_else(|| normalize(cross(axes[last].unwrap_or(aside), first)));
    axes[next] = Some(second);
    axes.map(|axis| axis.unwrap_or_else(|| normalize(cross(first, second))))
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
    let largest = (0..4).max_by(|&a, &b| rows[a][a].total_cmp(&rows[b][b]));
    normalize(rows[largest.unwrap_or(3)])
}

fn dot<const N: usize>(a: [f64; N], b: [f64; N]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

fn cross(a: Vector, b: Vector) -> Vector {
    from_fn(|axis| a[(axis + 1) % 3] * b[(axis + 2) % 3] - a[(axis + 2) % 3] * b[(axis + 1) % 3])
}

fn normalize<const N: usize>(vector: [f64; N]) -> [f64; N] {
    let length = dot(vector, vector).sqrt().max(f64::MIN_POSITIVE);
    vector.map(|part| part / length)
}
