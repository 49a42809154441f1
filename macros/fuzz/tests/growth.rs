//! Memory grows in proportion to an asset. Unlike time, it can be counted exactly, so it is tested
//! here and time is left to the benchmark.

use prebake_fuzz::{Read, SHAPES};

#[test]
fn ten_times_the_asset_takes_about_ten_times_the_memory() {
    // A script is read on a thread of its own, which is not counted.
    for shape in SHAPES
        .iter()
        .filter(|shape| !matches!(shape.read, Read::Script(_)))
    {
        let [usual, large] = [shape.usual, 10 * shape.usual].map(|size| {
            let project = shape.project(size);
            allocation_counter::measure(|| {
                let outcome = shape.read.run(project.path());
                assert_eq!(
                    outcome.is_ok(),
                    shape.is_correct,
                    "{}: {:?}",
                    shape.name,
                    outcome.err()
                );
            })
        });
        // A vector's capacity doubles, so ten times its items may take sixteen times its bytes.
        for (usual, large) in [
            (usual.bytes_max, large.bytes_max),
            (usual.bytes_total, large.bytes_total),
        ] {
            assert!(
                (2 * usual..=16 * usual).contains(&large),
                "{}: {usual}, then {large} bytes",
                shape.name
            );
        }
    }
}
