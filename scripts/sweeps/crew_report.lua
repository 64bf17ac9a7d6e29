local bodies = require("lib.bodies")
local lists = require("lib.lists")
local round = require("lib.round")
local sizes = require("lib.sizes")

---@return string
local function whereabouts()
  local passage = state.passage
  if not passage then
    return "at " .. bodies.here()
  end
  return string.format(
    "from %s%s: %s",
    bodies.here(),
    passage.to and " to " .. passage.to or "",
    bodies.length(passage.sweeps)
  )
end

---@param name string
---@return string
local function ghost(name)
  local stress = string.format("Quiet %d, Glitches %d", state.quiet[name] or 0, state.glitches[name] or 0)
  if not state.passage then
    return stress
  end
  local hand = round.hand(name)
  return string.format("%s; %s%s", stress, round.describe(hand), hand.memories > 0 and "; has used a Memory" or "")
end

---@type Procedure
return {
  about = "This system's part of `status`.",
  step = true,
  quote = true,
  run = function()
    local rows = { { "Voyage", whereabouts() } }
    for _, name in ipairs(round.GHOSTS) do
      table.insert(rows, { name, ghost(name) })
    end
    if #state.passed_scrap > 0 then
      table.insert(rows, { "Passed scrap", sizes.describe(state.passed_scrap) })
    end
    if round.unresolved() > 0 then
      local troubles = lists.join(lists.keys(state.troubles), function(kind)
        return kind .. " " .. state.troubles[kind]
      end)
      table.insert(rows, { "Unresolved", troubles })
    end
    if state.passage then
      table.insert(rows, { "To do", round.to_do() or "`arrive`" })
    end
    return rows
  end,
}
