local C = {}
C.speed = export { 1 }
C.speed.hint = PropertyHint.RANGE
for _, name in ipairs({ "a", "b" }) do C[name] = 0 end
if os.getenv("DEBUG") then C.verbose = true end
return C
