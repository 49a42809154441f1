---
ints: [255, -3, 0xff, 0o7, 340282366920938463463374607431768211455]
floats: [.5, -.inf]
unit: [[0, 1], [-1, 0.5]] # A comment
texts:
  - 灯 no
  - ~
  - "a\n"
  - !!str 'it''s'
  - $embed note.txt
  - Two
    lines
path: note.txt
marker: true
by_name: {a: true, b: no}
by_number: {-3: view|shadow}
by_word:
  cone: &light {type: point, intensity: 1}
  point:
    <<: [*light]
    intensity: 2
by_cell:
  ? [0, 1]
  : !dot
shapes: [dot, !ball 2, !slab [3, 4], !tube {radius: 1}]
colliders:
  - kind: capsule
    radius: 1
sizes: [auto, 7, 700, [1, 2]]
place: {t: [1, 2, 3]}
free: {1: [*light, null], !key a: }
next:
  small: 1
