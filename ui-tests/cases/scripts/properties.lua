local C = {}
C.field = property { 1, hnit = PropertyHint.RANGE }
C.twice = property { 1, default = 2 }
C.unfit = property { "ten", type = int }
C.untyped = property { usage = PropertyUsage.DEFAULT }
C.misspelt = property { type = Vecter2 }
C.accessor = property { 1, set = "stroe" }
C.unfolded = os.time()
function C:store(value) end
return C
