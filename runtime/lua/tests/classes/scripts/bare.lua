-- A byte order mark, and the line ends of Windows.
return { size = 2, area = function(self) return self.size ^ 2 end }
