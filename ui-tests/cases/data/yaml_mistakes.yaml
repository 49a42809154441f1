name: #ff0000
sped: 1.5
shape: !ball
icon: !!binary aGk=
