-- The round of spending sets, which lasts from `jump` to `arrive`.
local sizes = require("lib.sizes")

local round = {}

---@type string[]
round.GHOSTS = {}
for index, ghost in ipairs(ship.crew) do
  round.GHOSTS[index] = ghost.name
end

function round.expect_trip()
  if not state.passage then
    run.refuse("no trip is under way", "`jump to=BODY` starts one")
  end
end

--- What a Ghost has left. One who joined the crew on the way has nothing.
---@param name string
---@return { sets: integer[], scrap: integer, memories: integer }
function round.hand(name)
  return state.unspent[name] or { sets = {}, scrap = 0, memories = 0 }
end

--- The default for an input that picks one of `input.ghost`'s sets by its size.
---@param input Inputs
---@return integer
function round.largest(input)
  round.expect_trip()
  return round.hand(input.ghost).sets[1] or run.refuse(input.ghost .. " has no action set", "`status` shows who has")
end

--- The next Ghost round the table who has an action set.
---@return string?
function round.next_to_act()
  local last = 0
  for index, name in ipairs(round.GHOSTS) do
    last = name == state.passage.acted and index or last
  end
  for step = 0, #round.GHOSTS - 1 do
    local name = round.GHOSTS[(last + step) % #round.GHOSTS + 1]
    if #round.hand(name).sets > 0 then
      return name
    end
  end
end

--- Everyone who still has a scrap set.
---@return string[]
function round.with_scrap()
  local names = {}
  for _, name in ipairs(round.GHOSTS) do
    if round.hand(name).scrap > 0 then
      table.insert(names, name)
    end
  end
  return names
end

--- What has yet to be done before the trip can end, if anything.
---@return string?
function round.to_do()
  local jobs, next_to_act, with_scrap = {}, round.next_to_act(), round.with_scrap()
  if next_to_act then
    table.insert(jobs, next_to_act .. " is next to `act`")
  end
  if #with_scrap > 0 then
    table.insert(jobs, "`take_scrap` or `pass_scrap` for " .. table.concat(with_scrap, ", "))
  end
  if #state.passed_scrap > 0 then
    table.insert(jobs, "the game master has yet to `spend_scrap`")
  end
  return #jobs > 0 and table.concat(jobs, "; ") or nil
end

function round.prompt()
  local to_do = round.to_do()
  log.say("%s.", to_do and "To do: " .. to_do or "Every set is spent, so the ship can `arrive`")
end

--- The dice of scrap that have become trouble, and are not yet resolved.
---@return integer
function round.unresolved()
  return sizes.total(state.troubles)
end

---@param hand { sets: integer[], scrap: integer }
---@return string
function round.describe(hand)
  return sizes.describe(hand.sets) .. (hand.scrap > 0 and "; scrap of " .. hand.scrap or "; no scrap")
end

return round
