local C = {}
for _, name in ipairs({ "a", "b" }) do C[name] = 0 end
if os.getenv("DEBUG") then C.verbose = true end
return C
