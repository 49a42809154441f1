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
letters: {1: {start: 0, end: 9}}
times: [{start: [1, 2], end: {secs: 1, nanos: 3}}]
bounds: [Unbounded, !Included 18446744073709551615]
hosts: {"192.0.2.2": "192.0.2.1:80"}
by_code:
  no: {least: 1, most: 6}
by_point: {{y: 2, x: 1}: ~, [3]: ~}
monsters:
  - {x: 1, do: Heal, with: 2, Calm: ~, gait: Walk, speed: 2}
  - do: Rest
    bag:
      of:
effects: [{do: Burn, with: [1, 2]}]
drops: [~, 5, 1e3, !Angry imp, [yes, 2], {do: Rest, level: 2}]
tree:
  leaf: a
  twigs:
next:
  small: 1
