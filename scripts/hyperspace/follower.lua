local casting = require("lib.casting")
local strangers = require("lib.strangers")

---@type Procedure
return {
  about = "Another ship's check to follow this one into hyperspace.",
  step = true,
  inputs = {
    { name = "names", type = "table", about = "The ships that are trying to.", default = { "The other ship" } },
    { name = "turn", type = "integer", min = 1, about = "Which of them rolls now.", default = 1 },
    { name = "following", type = "integer", min = 0, about = "How many have succeeded so far.", default = 0 },
    { name = "misled", type = "boolean", about = "Whether it has the wrong destination.", default = false },
    { name = "minutes", type = "number", min = 0, default = data.astrogation.usual_minutes },
    strangers.familiarity,
    strangers.bonus,
  },
  run = function(input)
    local name = input.names[input.turn]
      or run.refuse("only " .. #input.names .. " can follow", "leave out turn=, or use `convoy`")
    if input.misled then
      log.say("%s has the wrong destination, which counts as a roll of 1.", name)
    end
    local band = input.misled and casting.band(1) or strangers.roll(name, input)
    local follows = casting.succeeded(band)
    if follows then
      log.say("%s follows, and shares the leader's result.", name)
    else
      strangers.left_behind(name, band)
    end
    return { turn = input.turn + 1, following = input.following + (follows and 1 or 0) }
  end,
}
