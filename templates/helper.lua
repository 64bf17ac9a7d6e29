-- Your changes to the helper `$NAME`, which `jumptape rules show lib.$NAME` prints. Give only the names that you
-- change: the rest come from beneath, and every caller gets yours.
-- $LISTED
local beneath = require("lib.$NAME") -- luacheck: ignore 211
local changes = {}

-- function changes.some_name(...)
--   return beneath.some_name(...) + 1
-- end

return changes
