- tag: top
  data:
    scene: &place {t: [0, 1.5, 0]}
    name: 007
    shown:
- prefab: ./main.ron
  mount: top
  override:
    bulb:
      remove: /light/color
      data: {scene: *place, all: {shapes: [!ball 2]}}
