-- What merging sets and splitting one have in common.
local round = require("lib.round")

local memories = {}

---@type Input
memories.ghost = { name = "ghost", choices = round.GHOSTS, about = "Whose Memory, and whose sets." }

---@type Input
memories.memory = { name = "memory", type = "text", about = "What they remember, for the log.", optional = true }

---@type Input
memories.stretched = {
  name = "stretched",
  type = "boolean",
  about = "Whether the Memory is used outside its subject or context, which costs Glitches.",
  default = false,
}

--- Uses a Memory, and returns the Glitches that it costs.
---@param input Inputs
---@param larger integer The size of the larger of the two sets.
---@return integer
function memories.use(input, larger)
  local hand = round.hand(input.ghost)
  if hand.memories >= data.downtime.memories_per_trip then
    run.refuse(
      input.ghost .. " can use no more Memories on this trip",
      "to allow more, change `memories_per_trip` in downtime.ron"
    )
  end
  hand.memories = hand.memories + 1
  log.say("%s draws on a Memory%s.", input.ghost, input.memory and ": " .. input.memory or "")
  log.say("%s now has %s.", input.ghost, round.describe(hand))
  if not input.stretched then
    return 0
  end
  state.glitches[input.ghost] = (state.glitches[input.ghost] or 0) + larger
  log.warn(
    "The Memory is stretched: %s takes %d Glitches, and has %d in all.",
    input.ghost,
    larger,
    state.glitches[input.ghost]
  )
  return larger
end

return memories
