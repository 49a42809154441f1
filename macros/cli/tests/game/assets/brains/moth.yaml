type: wander
radius: 2
