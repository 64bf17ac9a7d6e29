local lists = require("lib.lists")
local loads = require("lib.loads")

---@type Procedure
return {
  about = "Take someone on to work their passage, or let them go.",
  inputs = {
    { name = "name", type = "text" },
    { name = "post", choices = lists.keys(data.wages), default = "deck hand" },
    { name = "leaves", type = "boolean", default = false },
  },
  run = function(input)
    if input.leaves then
      if not state.hands[input.name] then
        run.refuse(input.name .. " is not working their passage", "`status` shows who is")
      end
      state.hands[input.name] = nil
      return log.say("%s leaves the ship.", input.name)
    end
    state.hands[input.name] = { post = input.post, since = state.jumps }
    log.note("%s bunks with the crew, and needs some skill as %s.", input.name, input.post)
    if loads.room().rooms < 0 then
      log.warn("There are too few staterooms for everyone.")
    end
  end,
}
