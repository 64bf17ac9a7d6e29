local lists = require("lib.lists")
local round = require("lib.round")

---@type Procedure
return {
  about = "The game master rules that a trouble has been dealt with, wholly or in part.",
  inputs = {
    { name = "trouble", choices = lists.keys(data.downtime.troubles), about = "Its kind." },
    { name = "size", type = "integer", min = 1, about = "How much of it; all, if not given.", optional = true },
  },
  run = function(input)
    local size = state.troubles[input.trouble]
      or run.refuse("there is no " .. input.trouble .. " to resolve", "`status` shows the troubles")
    local left = math.max(0, size - (input.size or size))
    state.troubles[input.trouble] = left > 0 and left or nil
    log.say("The %s is %s.", input.trouble, left > 0 and "down to size " .. left or "dealt with")
    return { unresolved = round.unresolved() }
  end,
}
