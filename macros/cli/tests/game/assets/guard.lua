local Guard = {}
Guard.speed = 2
return Guard
