-- What taking a scrap set and passing one have in common.
local round = require("lib.round")

local scrap = {}

---@type Input
scrap.ghost = {
  name = "ghost",
  choices = round.GHOSTS,
  about = "Whose scrap set; the first who has one, if not given.",
  default = function()
    round.expect_trip()
    return round.with_scrap()[1] or run.refuse("nobody has a scrap set", "`status` shows what is left to do")
  end,
}

--- Takes a Ghost's scrap set from them, and returns its size.
---@param name string
---@return integer
function scrap.activate(name)
  round.expect_trip()
  local hand = round.hand(name)
  local size = hand.scrap
  if size == 0 then
    run.refuse(name .. " has no scrap set", "`status` shows who has")
  end
  hand.scrap = 0
  return size
end

return scrap
