local memories = require("lib.memories")
local round = require("lib.round")
local sizes = require("lib.sizes")

---@type Procedure
return {
  about = "Use a Memory to join two of a Ghost's action sets into one.",
  inputs = {
    memories.ghost,
    { name = "first", type = "integer", about = "One set's size; the largest, if not given.", default = round.largest },
    {
      name = "second",
      type = "integer",
      about = "The other's; the largest of the rest, if not given.",
      default = function(input)
        local sets = round.hand(input.ghost).sets
        return sets[sets[1] == input.first and 2 or 1]
          or run.refuse(input.ghost .. " does not have two action sets", "`status` shows the sets that are left")
      end,
    },
    memories.memory,
    memories.stretched,
  },
  run = function(input)
    round.expect_trip()
    local sets = round.hand(input.ghost).sets
    sizes.take(sets, input.first, input.ghost)
    sizes.take(sets, input.second, input.ghost)
    sizes.add(sets, input.first + input.second)
    return { size = input.first + input.second, glitches = memories.use(input, math.max(input.first, input.second)) }
  end,
}
