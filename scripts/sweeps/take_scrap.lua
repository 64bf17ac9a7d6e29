local round = require("lib.round")
local scrap = require("lib.scrap")

---@type Procedure
return {
  about = "A volunteer takes a scrap set as Quiet stress.",
  inputs = {
    scrap.ghost,
    {
      name = "by",
      choices = round.GHOSTS,
      about = "The volunteer; the set's owner, if not given.",
      default = function(input)
        return input.ghost
      end,
    },
  },
  run = function(input)
    local quiet = scrap.activate(input.ghost) * data.downtime.quiet_per_die
    state.quiet[input.by] = (state.quiet[input.by] or 0) + quiet
    local whose = input.by == input.ghost and "their own" or input.ghost .. "'s"
    log.say("%s takes %s scrap as %d Quiet, and has %d in all.", input.by, whose, quiet, state.quiet[input.by])
    round.prompt()
    return { by = input.by, quiet = quiet }
  end,
}
