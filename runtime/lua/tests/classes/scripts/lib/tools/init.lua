return { FACTOR = 3 }
