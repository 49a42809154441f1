small: &small {x: 1, y: 1}
wide: &wide {x: &n 9}
own_key_wins: {y: 2, <<: *small}
first_wins:
  <<: [*wide, *small]
again: &small {x: *n, y: 3}
latest: *small
