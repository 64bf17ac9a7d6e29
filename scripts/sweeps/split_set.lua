local memories = require("lib.memories")
local round = require("lib.round")
local sizes = require("lib.sizes")

---@type Procedure
return {
  about = "Use a Memory to halve one of a Ghost's large action sets.",
  inputs = {
    memories.ghost,
    { name = "size", type = "integer", about = "Which set; the largest, if not given.", default = round.largest },
    memories.memory,
    memories.stretched,
  },
  run = function(input)
    round.expect_trip()
    local sets, smallest = round.hand(input.ghost).sets, data.downtime.smallest_split
    sizes.take(sets, input.size, input.ghost)
    if input.size < smallest then
      run.refuse(
        string.format("a set of %d is too small to split", input.size),
        "it takes one of " .. smallest .. " or more"
      )
    end
    local larger, smaller = math.ceil(input.size / 2), math.floor(input.size / 2)
    sizes.add(sets, larger)
    sizes.add(sets, smaller)
    return { larger = larger, smaller = smaller, glitches = memories.use(input, larger) }
  end,
}
