std = "lua51"
max_line_length = 120
read_globals = { "bills", "data", "dice", "ledger", "log", "map", "run", "settings", "ship", "time", "utf8" }
globals = { "state" }
exclude_files = { "target", "node_modules" }
files["**/tests/**"] = { read_globals = { "test" } }
files["templates/jump_test.lua"] = { read_globals = { "test" } }
-- The stubs define the globals, and their functions have no bodies.
files["stubs"] = {
  globals = { "bills", "data", "dice", "ledger", "log", "map", "run", "settings", "ship", "test", "time" },
  unused_args = false,
}
