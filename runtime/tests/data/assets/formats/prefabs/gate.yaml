- tag: gate
  data:
    scene:
    sign: $embed ../note.txt
- prefab: ./post.ron
  mount: gate
  override:
    post:
      data:
        place: {y: 5}
