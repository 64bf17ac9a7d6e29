local aspects = require("lib.aspects")

---@type Procedure
return {
  about = "Take an aspect or a boost out of play.",
  inputs = {
    {
      name = "name",
      choices = function()
        return aspects.names(aspects.in_play())
      end,
    },
  },
  run = function(input)
    aspects.remove(input.name)
    log.say("%s is no longer in play.", input.name)
  end,
}
