local lists = require("lib.lists")

---@type Procedure
return {
  about = "One roll for an encounter in hyperspace.",
  step = true,
  inputs = {
    { name = "certain", type = "boolean", about = "Whether there must be one.", default = false },
    { name = "met", type = "boolean", about = "Whether there has been one today.", default = false },
  },
  run = function(input)
    local kinds = data.encounters.kinds
    local kind = input.certain and dice.pick(lists.keys(kinds), "certain encounter")
      or dice.on(data.encounters.daily, "encounter")
    if kinds[kind] then
      log.note("Encounter: %s.", dice.lookup(kinds[kind], dice.roll(kinds[kind].dice, kind)))
    end
    return { met = input.met or kinds[kind] ~= nil }
  end,
}
