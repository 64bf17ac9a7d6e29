-- The Navigators of other ships.
local casting = require("lib.casting")
local minds = require("lib.minds")

local strangers = {}

---@type Input
strangers.familiarity = {
  name = "their_familiarity",
  choices = minds.FAMILIARITIES,
  about = "How well the other ship's Navigator knows the destination.",
  default = data.astrogation.stranger.familiarity,
}

---@type Input
strangers.bonus = {
  name = "their_bonus",
  type = "integer",
  about = "All the modifiers of the other ship's Navigator.",
  default = data.astrogation.stranger.bonus,
}

--- Rolls another ship's check, and returns its band.
---@param name string
---@param input table
---@return string
function strangers.roll(name, input)
  return casting.roll({
    ship = name,
    sides = data.astrogation.die[input.their_familiarity],
    modifiers = { bonus = input.their_bonus },
    minutes = input.minutes,
  })
end

--- Tells what becomes of a ship whose Navigator has failed.
---@param name string
---@param band string
function strangers.left_behind(name, band)
  log.say("%s does not make the jump.", name)
  if casting.row(band).fumble then
    log.note("Its Navigator has fumbled: `fumble luck=0 patron=false` says how badly.")
  end
end

return strangers
