-- The astrogation check, for any ship's Navigator.
local people = require("lib.people")

local casting = {}

local OURS = { die = "die", check = "astrogation", band = "band" }
local THEIRS = { die = "their die", check = "their check", band = "their band" }

---@class Cast
---@field sides integer
---@field modifiers Modifiers
---@field minutes number
---@field fumble_range integer? The highest natural roll that fumbles.
---@field ship string? The name of the ship, if it is another.

--- Rolls the check, and returns the name of its row.
---@param cast Cast
---@return string band
function casting.roll(cast)
  local labels = cast.ship and THEIRS or OURS
  -- The die is rolled by itself, since a natural 1 is a fumble whatever is added.
  local die = dice.faces("1d" .. cast.sides, people.label(labels.die, cast.ship))
  local natural = die.natural
  local total = dice.roll(die.total, people.label(labels.check, cast.ship), cast.modifiers)
  local cap = data.astrogation.cap + math.floor(cast.minutes)
  local why
  if natural <= (cast.fumble_range or 1) then
    why = string.format("A natural %d is a fumble.", natural)
    total = 1
  elseif total > cap and casting.band(cap) ~= casting.band(total) then
    why = string.format("So short a concentration caps the result at %d.", cap)
    total = cap
  end
  local band = dice.lookup(data.astrogation.results, total, people.label(labels.band, cast.ship)).name
  -- A reason that does not fit the row would tell the players that the game master chose it.
  if why and band == casting.band(total) then
    log.say("%s", why)
  end
  log.say("That is row %s.", band)
  return band
end

---@param total integer
---@return string
function casting.band(total)
  return dice.lookup(data.astrogation.results, total).name
end

--- The name of every row.
---@return string[]
function casting.bands()
  local names = {}
  for _, row in pairs(data.astrogation.results) do
    table.insert(names, row.name)
  end
  return names
end

--- The row that a band names.
---@param band string
---@return table
function casting.row(band)
  for _, row in pairs(data.astrogation.results) do
    if row.name == band then
      return row
    end
  end
  error("astrogation.ron has no row called " .. band)
end

---@param band string
---@return boolean
function casting.succeeded(band)
  return casting.row(band).course ~= nil
end

--- Whether the ship leaves: on a success, or on any misfire but forgetting.
---@param plot { band: string, misfire: string? }
---@return boolean
function casting.launches(plot)
  return casting.succeeded(plot.band) or (plot.misfire ~= nil and plot.misfire ~= "forgetting")
end

return casting
