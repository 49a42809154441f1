%YAML 1.2
---
name: Smoke bomb 灯  # not a part of it
words: [000000, no, 1.10, true, 99e999, 0x10, !!str 7, ~]
switches: [true, no, On]
numbers: [0x10, 0o17, -3, !!int "4"]
floats: [.5, 1e3, -.inf, 2, !!float 3]
id: 18446744073709551615
nothing:
  - null
  - ~
  -
  - "null"
empty:
story: |
  One
  two
folded: >-
  One
  two
loot:
  - !Nothing
  - Nothing
  - !Item rope
  - !Pair [1, 2]
  - !Coins
    least: 2
  - Item: lamp
by_loot:
  !Item rope: 1
  Nothing: 2
by_cell:
  ? [0, 1]
  : a
  [1, 0]: b
note: $embed ./note.txt
...
---
