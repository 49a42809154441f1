-- A `word` in a comment is fine.
return { name = `Mira` }
