- prefab: ./named.ron
  override:
    same: {data: {effect: !heal {amount: 7}}}
    other: {data: {effect: !hurt {amount: 5}}}
