---
data:
  name: Post
---
data:
  name: Lamp
